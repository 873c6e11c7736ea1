package dev.mortise.mcp.session;

import dev.mortise.mcp.protocol.RequestFailure;
import dev.mortise.mcp.transport.McpServerAddress;
import dev.mortise.mcp.transport.McpTransport;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** One identity's session with a server, which is opened when first needed and again when it has ended. */
public final class ReconnectingSession {
    private final McpServerAddress address;
    private final Map<String, String> headers;
    private final Runnable toolsChanged;
    private final Lock opening = new ReentrantLock();
    private volatile @Nullable McpSession session;
    private volatile boolean closed;

    public interface Work<T> {
        T in(McpSession session) throws RequestFailure, InterruptedException;
    }

    public ReconnectingSession(McpServerAddress address, Map<String, String> headers, Runnable toolsChanged) {
        this.address = address;
        this.headers = headers;
        this.toolsChanged = toolsChanged;
    }

    /** A server that has restarted refuses the old session without acting, so the work is tried once more. */
    public <T> T use(Work<T> work) throws RequestFailure {
        for (int tries = 1; ; tries++) {
            try {
                return work.in(current());
            } catch (RequestFailure fault) {
                if (fault.kind() != RequestFailure.Kind.STALE || tries == 2) {
                    throw fault;
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new RequestFailure(RequestFailure.Kind.LOST, "the call was aborted");
            }
        }
    }

    public Optional<String> id() {
        return Optional.ofNullable(session).flatMap(McpSession::id);
    }

    public void close() {
        closed = true;
        Optional.ofNullable(session).ifPresent(McpSession::close);
    }

    private McpSession current() throws RequestFailure, InterruptedException {
        opening.lockInterruptibly();
        try {
            McpSession current = session;
            if (current != null && current.isUsable()) {
                return current;
            }
            Optional.ofNullable(current).ifPresent(McpSession::retire);
            return open();
        } catch (IOException e) {
            throw new RequestFailure(RequestFailure.Kind.NOT_SENT, String.valueOf(e.getMessage()));
        } catch (RequestFailure fault) {
            throw fault.kind() == RequestFailure.Kind.FORBIDDEN
                    ? fault
                    : new RequestFailure(RequestFailure.Kind.NOT_SENT, fault.reason());
        } finally {
            opening.unlock();
        }
    }

    /** A server of the older transport refuses the first request as one for a place that it does not have. */
    private McpSession open() throws RequestFailure, IOException, InterruptedException {
        try {
            return begin(address.open(headers));
        } catch (RequestFailure refusal) {
            if (refusal.kind() != RequestFailure.Kind.STALE) {
                throw refusal;
            }
            try {
                return begin(address.openOlder(headers).orElseThrow(() -> refusal));
            } catch (RequestFailure alsoRefused) {
                throw alsoRefused.kind() == RequestFailure.Kind.FORBIDDEN ? alsoRefused : refusal;
            }
        }
    }

    private McpSession begin(McpTransport transport) throws RequestFailure, InterruptedException {
        var fresh = new McpSession(transport, address.capabilities(), toolsChanged);
        session = fresh;
        boolean begun = false;
        try {
            if (closed) {
                throw new RequestFailure(RequestFailure.Kind.NOT_SENT, "its module has stopped");
            }
            fresh.begin();
            begun = true;
            toolsChanged.run();
            return fresh;
        } finally {
            if (!begun) {
                fresh.close();
            }
        }
    }
}
