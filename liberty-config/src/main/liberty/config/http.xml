<?xml version="1.0" encoding="UTF-8"?>
<server>
  <!-- The launcher sets it from the limit on open files. -->
  <variable name="http.max.connections" defaultValue="128000"/>
  <httpEndpoint id="defaultHttpEndpoint" host="${http.host}" httpPort="${http.port}" httpsPort="-1" onError="FAIL">
    <!-- Above 512, Liberty refuses the backlog and opens no socket. -->
    <tcpOptions listenBacklog="512" soReuseAddr="true" portOpenRetries="0" maxOpenConnections="${http.max.connections}"/>
    <httpOptions maxKeepAliveRequests="-1" persistTimeout="120s" removeServerHeader="true"/>
  </httpEndpoint>
  <httpDispatcher enableWelcomePage="false"/>
  <!--
    A failed start must fail the application, and must do so before the port opens.
    Session ids and signal keys are the callers' own, so a path may hold an encoded slash.
  -->
  <webContainer deferServletLoad="false" stopAppStartUponListenerException="true" disableXPoweredBy="true"
                skipEncodedCharVerification="true" skipMetaInfResourcesProcessing="true"/>
</server>
