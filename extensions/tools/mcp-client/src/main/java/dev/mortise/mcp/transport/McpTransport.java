package dev.mortise.mcp.transport;

import dev.mortise.mcp.protocol.RequestFailure;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Carries the messages of one session. Sending never blocks. */
public interface McpTransport {
    /** Is told, on the transport's threads, what comes from the server. */
    interface Receiver {
        void receive(JSONRPCMessage message);

        /** A message was skipped for its size, and it is not known which request it answered. */
        void tooLarge();

        /** No more will come. */
        void ended(RequestFailure fault);
    }

    void connect(Receiver receiver);

    /**
     * @param headers what HTTP says about this message
     * @return fails with a {@link RequestFailure} if no answer can come; cancel it when none is awaited any more
     */
    CompletableFuture<?> send(JSONRPCMessage message, Map<String, String> headers);

    /** Begins to receive what the server sends unasked, where that takes a request. */
    default void listen(Map<String, String> headers) {}

    /** Whether the protocol's rules for headers apply to it. */
    default boolean hasHeaders() {
        return false;
    }

    /** The server's id for the session, if it has given one. */
    default Optional<String> sessionId() {
        return Optional.empty();
    }

    void close(Map<String, String> headers);
}
