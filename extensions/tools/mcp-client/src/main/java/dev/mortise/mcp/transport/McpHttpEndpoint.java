package dev.mortise.mcp.transport;

import dev.mortise.mcp.http.AbortableExchange;
import dev.mortise.mcp.http.HttpReply;
import dev.mortise.mcp.oauth.AccessTokenCache;
import dev.mortise.mcp.protocol.McpJson;
import dev.mortise.mcp.protocol.RequestFailure;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hc.core5.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** Makes MCP's HTTP requests as one identity. */
record McpHttpEndpoint(
        URI url, Map<String, String> identity, @Nullable AccessTokenCache tokens, int maxMessage) {
    HttpReply post(AbortableExchange exchange, URI target, JSONRPCMessage message, Map<String, String> headers)
            throws RequestFailure, IOException, InterruptedException {
        Map<String, String> all = with(headers);
        all.put("Accept", "application/json, text/event-stream");
        all.put("Content-Type", "application/json");
        return send(exchange, "POST", target, all, McpJson.SDK.writeValueAsString(message));
    }

    /** Asks for a stream of events. */
    HttpReply get(AbortableExchange exchange, Map<String, String> headers)
            throws RequestFailure, IOException, InterruptedException {
        Map<String, String> all = with(headers);
        all.put("Accept", "text/event-stream");
        all.put("Cache-Control", "no-cache");
        return send(exchange, "GET", url, all, null);
    }

    void delete(AbortableExchange exchange, Map<String, String> headers)
            throws RequestFailure, IOException, InterruptedException {
        send(exchange, "DELETE", url, with(headers), null);
    }

    /** A server that refuses a token has not acted, so the request is sent once more with a new one. */
    private HttpReply send(
            AbortableExchange exchange, String method, URI target, Map<String, String> headers, @Nullable String body)
            throws RequestFailure, IOException, InterruptedException {
        String token = null;
        for (int tries = 1; ; tries++) {
            if (tokens != null) {
                token = tokens.get(exchange, token);
                headers.put("Authorization", "Bearer " + token);
            }
            HttpReply reply = exchange.send(method, target, headers, body, Duration.ZERO);
            if (reply.status() != HttpStatus.SC_UNAUTHORIZED || tokens == null || tries == 2) {
                return reply;
            }
        }
    }

    private Map<String, String> with(Map<String, String> headers) {
        Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.putAll(identity);
        all.putAll(headers);
        return all;
    }
}
