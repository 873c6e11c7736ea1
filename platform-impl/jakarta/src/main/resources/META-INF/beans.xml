<?xml version="1.0" encoding="UTF-8"?>
<!-- Most classes in this JAR link only in the modules' isolated loader, so the server's container must not scan it. -->
<beans xmlns="https://jakarta.ee/xml/ns/jakartaee" version="4.0" bean-discovery-mode="none"/>
