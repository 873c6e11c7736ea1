package dev.mortise.mcp.tools;

import dev.mortise.api.Failure;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** A server's connections, one for each identity. Past a limit, the idle ones that were used longest ago are closed. */
public final class ConnectionPool {
    private static final int MAX_CONNECTIONS = 256;

    private final Function<Map<String, String>, ServerConnection> opener;
    private final Map<Object, Held> byIdentity = new LinkedHashMap<>(16, 0.75f, true);
    private boolean closed;

    private record Held(ServerConnection connection, Map<String, String> headers, AtomicInteger users) {}

    public ConnectionPool(Function<Map<String, String>, ServerConnection> opener) {
        this.opener = opener;
    }

    /** @param identity stays the same while a token in the headers is renewed, and so does the session */
    public <T> T use(Object identity, Map<String, String> headers, Function<ServerConnection, T> work) {
        Held held = hold(identity, headers);
        try {
            return work.apply(held.connection());
        } finally {
            held.users().decrementAndGet();
        }
    }

    public synchronized void close() {
        closed = true;
        byIdentity.values().forEach(held -> held.connection().close());
    }

    private synchronized Held hold(Object identity, Map<String, String> headers) {
        if (closed) {
            throw Failure.retryable(Failure.UNAVAILABLE, "The MCP server's module has stopped.");
        }
        Held held = byIdentity.computeIfAbsent(identity, key -> {
            Map<String, String> latest = new ConcurrentHashMap<>(headers);
            return new Held(opener.apply(latest), latest, new AtomicInteger());
        });
        held.headers().putAll(headers);
        held.users().incrementAndGet();
        for (Iterator<Held> oldest = byIdentity.values().iterator();
                byIdentity.size() > MAX_CONNECTIONS && oldest.hasNext(); ) {
            Held other = oldest.next();
            if (other.users().get() == 0) {
                oldest.remove();
                other.connection().close();
            }
        }
        return held;
    }
}
