<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
  <!-- It names no data source, so it gets the server's default. The scripts in db/migration make its tables. -->
  <persistence-unit name="support-desk"/>
</persistence>
