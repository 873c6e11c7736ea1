package dev.mortise.mcp.tools;

import dev.mortise.api.Failure;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** A server's connections, one for each set of headers. Past a limit, the idle ones that were used longest ago are closed. */
public final class ConnectionPool {
    private static final int MAX_CONNECTIONS = 256;

    private final Function<Map<String, String>, ServerConnection> opener;
    private final Map<Map<String, String>, Held> byHeaders = new LinkedHashMap<>(16, 0.75f, true);
    private boolean closed;

    private record Held(ServerConnection connection, AtomicInteger users) {}

    public ConnectionPool(Function<Map<String, String>, ServerConnection> opener) {
        this.opener = opener;
    }

    public <T> T use(Map<String, String> headers, Function<ServerConnection, T> work) {
        Held held = hold(Map.copyOf(headers));
        try {
            return work.apply(held.connection());
        } finally {
            held.users().decrementAndGet();
        }
    }

    public synchronized void close() {
        closed = true;
        byHeaders.values().forEach(held -> held.connection().close());
    }

    private synchronized Held hold(Map<String, String> headers) {
        if (closed) {
            throw Failure.retryable(Failure.UNAVAILABLE, "The MCP server's module has stopped.");
        }
        Held held = byHeaders.computeIfAbsent(headers, key -> new Held(opener.apply(key), new AtomicInteger()));
        held.users().incrementAndGet();
        for (Iterator<Held> oldest = byHeaders.values().iterator();
                byHeaders.size() > MAX_CONNECTIONS && oldest.hasNext(); ) {
            Held other = oldest.next();
            if (other.users().get() == 0) {
                oldest.remove();
                other.connection().close();
            }
        }
        return held;
    }
}
