package dev.mortise.jakarta.container.rest;

import dev.mortise.jakarta.server.ServerContext;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.api.trace.TracerProvider;
import jakarta.ws.rs.ProcessingException;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import org.jboss.resteasy.client.jaxrs.ClientHttpEngine;
import org.jboss.resteasy.client.jaxrs.api.ClientBuilderConfiguration;
import org.jboss.resteasy.client.jaxrs.engine.ClientHttpEngineFactory;
import org.jboss.resteasy.client.jaxrs.engines.AsyncClientHttpEngine;
import org.jspecify.annotations.Nullable;

/** Gives RESTEasy the JDK's HTTP client, whose calls can be aborted. RESTEasy finds this class as a service. */
public final class HttpEngineFactory implements ClientHttpEngineFactory {
    private static final Executor THREADS = Executors.newCachedThreadPool(ServerContext.threads("mortise-rest-client"));

    /** A JDK client has a thread, and cannot be closed before Java 21. So all who can share one do. */
    private static final Map<Options, HttpClient> SHARED = new ConcurrentHashMap<>();

    private record Options(
            long connectMillis,
            boolean followsRedirects,
            @Nullable String proxyHost,
            int proxyPort) {}

    @Override
    public ClientHttpEngine httpClientEngine(ClientBuilderConfiguration asked) {
        var options = new Options(
                asked.connectionTimeout(TimeUnit.MILLISECONDS),
                asked.isFollowRedirects(),
                asked.defaultProxyHostname(),
                asked.defaultProxyPort());
        SSLContext tls = asked.sslContext();
        return new HttpEngine(
                tls == null ? SHARED.computeIfAbsent(options, key -> build(key, null)) : build(options, tls),
                asked.readTimeout(TimeUnit.MILLISECONDS),
                ModuleBeans.find(Tracer.class)
                        .orElseGet(() -> TracerProvider.noop().get("")));
    }

    @Override
    public AsyncClientHttpEngine asyncHttpClientEngine(ClientBuilderConfiguration asked) {
        throw new UnsupportedOperationException("Asynchronous calls run on the executor.");
    }

    private static HttpClient build(Options options, @Nullable SSLContext tls) {
        HttpClient.Builder builder = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .executor(THREADS)
                .followRedirects(options.followsRedirects() ? HttpClient.Redirect.NORMAL : HttpClient.Redirect.NEVER);
        if (options.connectMillis() > 0) {
            builder.connectTimeout(Duration.ofMillis(options.connectMillis()));
        }
        if (options.proxyHost() != null) {
            builder.proxy(
                    ProxySelector.of(InetSocketAddress.createUnresolved(options.proxyHost(), options.proxyPort())));
        }
        if (tls != null) {
            builder.sslContext(tls);
        }
        try {
            return ServerContext.call(builder::build);
        } catch (Exception e) {
            throw new ProcessingException("The HTTP client cannot be made", e);
        }
    }
}
