package dev.mortise.jakarta.container.rest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.mortise.jakarta.server.AbortScope;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.client.Invocation;
import jakarta.ws.rs.core.Response;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.SSLContext;
import org.jboss.resteasy.client.jaxrs.ClientHttpEngine;
import org.jboss.resteasy.client.jaxrs.internal.ClientInvocation;
import org.jspecify.annotations.Nullable;

/**
 * Sends one client's requests. Each is a span, carries the trace, and ends when its thread is interrupted or its tool call is given up.
 * It adds no other header, so nothing of the run's caller goes with it.
 */
final class HttpEngine implements ClientHttpEngine {
    /** The JDK's client writes these itself, and refuses them from others. */
    private static final Set<String> OWN_HEADERS = Set.of("connection", "content-length", "expect", "host", "upgrade");

    private final long readMillis;
    private final Tracer tracer;
    private volatile @Nullable HttpClient client;

    HttpEngine(HttpClient client, long readMillis, Tracer tracer) {
        this.client = client;
        this.readMillis = readMillis;
        this.tracer = tracer;
    }

    @Override
    public Response invoke(Invocation invocation) {
        var call = (ClientInvocation) invocation;
        Span span = startSpan(call);
        try {
            HttpResponse<byte[]> response = send(request(call, span));
            span.setAttribute("http.response.status_code", response.statusCode());
            if (response.statusCode() >= 400) {
                span.setStatus(StatusCode.ERROR).setAttribute("error.type", String.valueOf(response.statusCode()));
            }
            return new BufferedResponse(call.getClientConfiguration(), response);
        } catch (IOException e) {
            span.setStatus(StatusCode.ERROR)
                    .setAttribute("error.type", e.getClass().getName());
            throw new ProcessingException("The request to " + call.getUri().getHost() + " failed: " + e, e);
        } finally {
            span.end();
        }
    }

    @Override
    public SSLContext getSslContext() {
        return open().sslContext();
    }

    @Override
    public @Nullable HostnameVerifier getHostnameVerifier() {
        return null;
    }

    @Override
    public void close() {
        client = null;
    }

    /** The query is left out, since it may hold a key or a user's data. */
    private Span startSpan(ClientInvocation call) {
        URI uri = call.getUri();
        return tracer.spanBuilder(call.getMethod())
                .setSpanKind(SpanKind.CLIENT)
                .setAttribute("http.request.method", call.getMethod())
                .setAttribute("server.address", requireNonNullElse(uri.getHost(), ""))
                .setAttribute(
                        "server.port", uri.getPort() >= 0 ? uri.getPort() : "https".equals(uri.getScheme()) ? 443 : 80)
                .startSpan();
    }

    private static HttpRequest request(ClientInvocation call, Span span) throws IOException {
        HttpRequest.BodyPublisher body = HttpRequest.BodyPublishers.noBody();
        if (call.getEntity() != null) {
            var bytes = new ByteArrayOutputStream();
            call.getDelegatingOutputStream().setDelegate(bytes);
            call.writeRequestBody(call.getEntityStream());
            body = HttpRequest.BodyPublishers.ofByteArray(bytes.toByteArray());
        }
        HttpRequest.Builder request = HttpRequest.newBuilder(call.getUri()).method(call.getMethod(), body);
        call.getHeaders().asMap().forEach((name, values) -> {
            if (!OWN_HEADERS.contains(name.toLowerCase(Locale.ROOT))) {
                values.forEach(value -> addHeader(request, name, value));
            }
        });
        W3CTraceContextPropagator.getInstance()
                .inject(
                        Context.current().with(span),
                        request,
                        (carrier, name, value) -> request.setHeader(name, value));
        return request.build();
    }

    @SuppressWarnings("UnusedException") // The JDK's message quotes the value, which may be a key.
    private static void addHeader(HttpRequest.Builder request, String name, String value) {
        try {
            request.header(name, value);
        } catch (IllegalArgumentException e) {
            throw new ProcessingException(
                    "The header " + name + " holds a character that HTTP forbids, such as a line break");
        }
    }

    /** The whole body is read here, since on Java 17 nothing could interrupt a later read. */
    private HttpResponse<byte[]> send(HttpRequest request) throws IOException {
        var answer = new CompletableFuture<HttpResponse<byte[]>>();
        Runnable abort = () -> answer.completeExceptionally(new InterruptedIOException("The tool call was given up"));
        AbortScope scope = AbortScope.current();
        if (!scope.add(abort)) {
            throw new InterruptedIOException("The tool call was given up");
        }
        CompletableFuture<HttpResponse<byte[]>> exchange =
                open().sendAsync(request, HttpResponse.BodyHandlers.ofByteArray());
        try {
            CompletableFuture<HttpResponse<byte[]>> first = answer.applyToEither(exchange, Function.identity());
            return readMillis > 0 ? first.get(readMillis, TimeUnit.MILLISECONDS) : first.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The request was interrupted");
        } catch (TimeoutException e) {
            throw new SocketTimeoutException("There was no whole answer within " + readMillis + " ms");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        } finally {
            scope.remove(abort);
            exchange.cancel(true);
        }
    }

    private HttpClient open() {
        return requireNonNull(client, "The client is closed.");
    }
}
