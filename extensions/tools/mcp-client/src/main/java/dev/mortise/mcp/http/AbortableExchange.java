package dev.mortise.mcp.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.mcp.protocol.RequestFailure;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.apache.hc.client5.http.classic.HttpClient;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** HTTP requests that one thread makes in turn, and that any thread can abort. Each ends the one before it. */
public final class AbortableExchange {
    private static final String CONNECTED = "mortise.connected";

    private final HttpClient client;
    private @Nullable HttpUriRequestBase current;
    private boolean aborted;

    AbortableExchange(HttpClient client) {
        this.client = client;
    }

    /** The client calls this when it has a connection, just before it writes the first byte. */
    static void markConnected(HttpContext context) {
        context.setAttribute(CONNECTED, true);
    }

    /**
     * @param silenceLimit the longest silence; zero for no limit
     * @throws RequestFailure if the request did not leave; after an {@code IOException}, it may have been received
     */
    public HttpReply send(
            String method, URI url, Map<String, String> headers, @Nullable String body, Duration silenceLimit)
            throws RequestFailure, IOException {
        var request = new HttpUriRequestBase(method, url);
        request.setConfig(RequestConfig.custom()
                .setResponseTimeout(Timeout.of(silenceLimit))
                .setAuthenticationEnabled(false)
                // Else the client would offer to upgrade a GET to TLS, which some proxies refuse.
                .setProtocolUpgradeEnabled(false)
                .build());
        headers.forEach(request::setHeader);
        request.setHeader("Connection", "close");
        if (body != null) {
            request.setEntity(new ByteArrayEntity(body.getBytes(UTF_8), null));
        }
        begin(request);
        HttpClientContext context = HttpClientContext.create();
        try {
            return new HttpReply(client.executeOpen(null, request, context));
        } catch (IOException e) {
            // In TLS 1.3, a server's refusal of the handshake is read only after the request was written.
            if (context.getAttribute(CONNECTED) != null && !(e instanceof SSLHandshakeException)) {
                throw e;
            }
            throw new RequestFailure(
                    RequestFailure.Kind.NOT_SENT,
                    e instanceof SSLException ? String.valueOf(e.getMessage()) : "it cannot be reached");
        }
    }

    synchronized void abort() {
        aborted = true;
        endCurrent();
    }

    private synchronized void begin(HttpUriRequestBase request) throws RequestFailure {
        if (aborted) {
            throw new RequestFailure(RequestFailure.Kind.NOT_SENT, "the call was aborted");
        }
        endCurrent();
        current = request;
    }

    /** Closing the response instead would read an endless one to its end. */
    private void endCurrent() {
        if (current != null) {
            current.cancel();
        }
    }
}
