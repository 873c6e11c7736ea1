<?xml version="1.0" encoding="UTF-8"?>
<!-- The endpoint of http.xml, with TLS. None of this is Liberty's default, so outgoing calls keep the JVM's trust. -->
<server>
  <include location="http.xml"/>
  <featureManager>
    <feature>ssl-1.0</feature>
  </featureManager>
  <httpEndpoint id="defaultHttpEndpoint" httpPort="-1" httpsPort="${http.port}" protocolVersion="http/1.1">
    <sslOptions sslRef="inbound"/>
  </httpEndpoint>
  <ssl id="inbound" keyStoreRef="inboundKeys" sslProtocol="TLSv1.3,TLSv1.2"/>
  <keyStore id="inboundKeys" location="${https.store}" password="${https.password}" type="PKCS12" updateTrigger="disabled"/>
</server>
