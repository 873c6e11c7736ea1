<?xml version="1.0" encoding="UTF-8"?>
<server description="A stock Open Liberty, to which Arquillian deploys">
  <include location="features.xml"/>
  <include location="http.xml"/>
  <featureManager>
    <feature>localConnector-1.0</feature>
    <feature>persistence-3.1</feature>
  </featureManager>

  <variable name="http.host" value="127.0.0.1"/>
  <applicationMonitor updateTrigger="mbean"/>
  <applicationManager startTimeout="4m" autoExpand="true"/>

  <!-- Not XA, so a tool's receipt commits only if it gets the same connection as the entities. -->
  <dataSource jndiName="jdbc/tickets" type="javax.sql.DataSource">
    <jdbcDriver javax.sql.DataSource="org.h2.jdbcx.JdbcDataSource">
      <library>
        <file name="${server.config.dir}/h2.jar"/>
      </library>
    </jdbcDriver>
    <properties URL="jdbc:h2:mem:tickets;DB_CLOSE_DELAY=-1"/>
  </dataSource>
</server>
