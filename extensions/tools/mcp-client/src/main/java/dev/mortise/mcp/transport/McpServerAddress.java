package dev.mortise.mcp.transport;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** How a server is reached. */
public interface McpServerAddress {
    McpTransport open(Map<String, String> headers) throws IOException;

    /** The transport to try if the server does not know the usual one. */
    default Optional<McpTransport> openOlder(Map<String, String> headers) {
        return Optional.empty();
    }

    /** What we tell a server of the stateless protocol that we can do. */
    default Map<String, ?> capabilities() {
        return Map.of();
    }

    /** What is never to be quoted from this server, beside the headers. It changes as tokens do. */
    Map<String, String> secrets();
}
