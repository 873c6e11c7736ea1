package dev.mortise.jakarta.container.rest;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.http.HttpResponse;
import org.jboss.resteasy.client.jaxrs.internal.ClientConfiguration;
import org.jboss.resteasy.client.jaxrs.internal.ClientResponse;
import org.jboss.resteasy.tracing.RESTEasyTracingLogger;
import org.jboss.resteasy.util.CaseInsensitiveMap;

/** A response whose body has been read. It holds no connection, so nothing is lost if nobody closes it. */
final class BufferedResponse extends ClientResponse {
    private InputStream body;

    BufferedResponse(ClientConfiguration configuration, HttpResponse<byte[]> response) {
        super(configuration, RESTEasyTracingLogger.empty());
        body = new ByteArrayInputStream(response.body());
        var headers = new CaseInsensitiveMap<String>();
        response.headers().map().forEach(headers::addAll);
        setStatus(response.statusCode());
        setHeaders(headers);
    }

    @Override
    protected InputStream getInputStream() {
        return body;
    }

    @Override
    protected void setInputStream(InputStream replacement) {
        body = replacement;
        resetEntity();
    }

    @Override
    public void releaseConnection(boolean consumeBody) {}
}
