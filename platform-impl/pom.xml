<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.mortise</groupId>
    <artifactId>mortise</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>mortise-platform</artifactId>
  <packaging>pom</packaging>
  <name>Mortise platform</name>
  <description>The implementation of the API</description>

  <modules>
    <module>core</module>
    <module>discovery</module>
    <module>jakarta</module>
    <module>modules</module>
    <module>cdi</module>
  </modules>
</project>
