<?xml version="1.0" encoding="UTF-8"?>
<!-- For WildFly alone. -->
<jboss-deployment-structure xmlns="urn:jboss:deployment-structure:1.3">
  <deployment>
    <!-- The server's Jackson would hide the WAR's, which reads and writes the store. -->
    <exclusions>
      <module name="org.jboss.resteasy.resteasy-jackson2-provider"/>
      <module name="com.fasterxml.jackson.core.jackson-annotations"/>
      <module name="com.fasterxml.jackson.core.jackson-core"/>
      <module name="com.fasterxml.jackson.core.jackson-databind"/>
      <module name="com.fasterxml.jackson.datatype.jackson-datatype-jdk8"/>
      <module name="com.fasterxml.jackson.datatype.jackson-datatype-jsr310"/>
    </exclusions>
    <!-- The server adds these only where it finds their annotations, and modules come later. -->
    <dependencies>
      <module name="org.eclipse.microprofile.fault-tolerance.api"/>
    </dependencies>
  </deployment>
</jboss-deployment-structure>
