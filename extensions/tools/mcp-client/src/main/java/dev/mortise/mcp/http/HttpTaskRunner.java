package dev.mortise.mcp.http;

import dev.mortise.mcp.protocol.RequestFailure;
import java.io.IOException;
import java.net.ProxySelector;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.TlsConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.util.Timeout;

/**
 * The HTTP of one session, with a new connection for each request. A server may close an idle connection at any moment,
 * and a request that meets this fails just like one that the server acted on, so a call that was never received could
 * not be sent again. The JDK's client, on which the SDK's transports are built, always reuses connections.
 */
public final class HttpTaskRunner {
    private static final int SECONDS_TO_CONNECT = 10;

    private final CloseableHttpClient client = newClient();
    private final Map<AbortableExchange, CompletableFuture<?>> running = new ConcurrentHashMap<>();

    public interface Task {
        void run(AbortableExchange exchange) throws RequestFailure, IOException, InterruptedException;
    }

    /** Runs it on a thread of its own, since no interrupt ends a read from a socket. Ending the future does. */
    public CompletableFuture<?> start(Task task) {
        var exchange = new AbortableExchange(client);
        var done = new CompletableFuture<Boolean>();
        var thread = new Thread(() -> run(task, exchange, done), "mcp-http");
        running.put(exchange, done);
        var unused = done.whenComplete((ignored, thrown) -> {
            running.remove(exchange);
            exchange.abort();
            thread.interrupt();
        });
        thread.setDaemon(true);
        thread.start();
        return done;
    }

    /** Ends what is running, and with that every connection and thread. */
    public void abortAll() {
        running.values()
                .forEach(task -> task.completeExceptionally(
                        new RequestFailure(RequestFailure.Kind.LOST, "the connection was closed")));
    }

    private static void run(Task task, AbortableExchange exchange, CompletableFuture<Boolean> done) {
        try {
            task.run(exchange);
            done.complete(true);
        } catch (IOException e) {
            done.completeExceptionally(new RequestFailure(RequestFailure.Kind.LOST, "the connection was lost"));
        } catch (RequestFailure | InterruptedException | RuntimeException e) {
            done.completeExceptionally(e);
        }
    }

    private static CloseableHttpClient newClient() {
        return HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setTlsSocketStrategy(DefaultClientTlsStrategy.createSystemDefault())
                        .setDefaultTlsConfig(TlsConfig.custom()
                                .setHandshakeTimeout(SECONDS_TO_CONNECT, TimeUnit.SECONDS)
                                .build())
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(SECONDS_TO_CONNECT, TimeUnit.SECONDS)
                                .build())
                        // A stream may be silent for hours. Probes keep it open, and show when its host has gone.
                        .setDefaultSocketConfig(SocketConfig.custom()
                                .setSoTimeout(Timeout.DISABLED)
                                .setSoKeepAlive(true)
                                .setTcpKeepIdle(15)
                                .setTcpKeepInterval(5)
                                .setTcpKeepCount(6)
                                .build())
                        .setMaxConnTotal(Integer.MAX_VALUE)
                        .setMaxConnPerRoute(Integer.MAX_VALUE)
                        .build())
                .setConnectionReuseStrategy((request, response, context) -> false)
                .addRequestInterceptorLast((request, body, context) -> AbortableExchange.markConnected(context))
                .setProxySelector(ProxySelector.getDefault())
                .setUserAgent("Mortise")
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableCookieManagement()
                .disableContentCompression()
                .build();
    }
}
