package dev.mortise.mcp.transport;

import static java.util.Objects.requireNonNull;

import dev.mortise.mcp.http.AbortableExchange;
import dev.mortise.mcp.http.HttpReply;
import dev.mortise.mcp.http.HttpTaskRunner;
import dev.mortise.mcp.http.SseReader;
import dev.mortise.mcp.protocol.McpJson;
import dev.mortise.mcp.protocol.RequestFailure;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** MCP's Streamable HTTP: each message is a POST, whose response is the answer or a stream that ends with it. */
final class StreamableHttpTransport implements McpTransport {
    private static final String SESSION_ID = "Mcp-Session-Id";
    private static final int SECONDS_TO_END_SESSION = 5;
    private static final int MIN_RETRY_MILLIS = 100;

    private final HttpTaskRunner http = new HttpTaskRunner();
    private final McpHttpEndpoint endpoint;
    private volatile @Nullable Receiver receiver;
    private volatile @Nullable String sessionId;
    private volatile boolean answered;

    StreamableHttpTransport(McpHttpEndpoint endpoint) {
        this.endpoint = endpoint;
    }

    @Override
    public void connect(Receiver receiver) {
        this.receiver = receiver;
    }

    @Override
    public CompletableFuture<?> send(JSONRPCMessage message, Map<String, String> headers) {
        return http.start(exchange -> {
            HttpReply reply = endpoint.post(exchange, endpoint.url(), message, inSession(headers));
            if (!reply.isOk()) {
                throw reply.refusal(sessionId != null);
            }
            if (sessionId == null) {
                sessionId = reply.header(SESSION_ID).orElse(null);
            }
            if (message instanceof JSONRPCRequest request && reply.isEventStream()) {
                follow(exchange, reply.events(endpoint.maxMessage()), request, headers);
            } else if (message instanceof JSONRPCRequest request) {
                // After an empty body, the answer can still come on the session's own stream.
                String body = reply.text(endpoint.maxMessage());
                if (!body.isBlank() && !deliver(body, request.id())) {
                    throw new RequestFailure(RequestFailure.Kind.LOST, "its answer is not one of MCP: " + body);
                }
            }
        });
    }

    /** A server need not offer this stream, and nothing depends on it. */
    @Override
    public void listen(Map<String, String> headers) {
        var unused = http.start(exchange -> {
            HttpReply reply = endpoint.get(exchange, inSession(headers));
            if (reply.isOk() && reply.isEventStream()) {
                deliverUntil(reply.events(endpoint.maxMessage()), null);
            }
        });
    }

    @Override
    public boolean hasHeaders() {
        return true;
    }

    @Override
    public Optional<String> sessionId() {
        return Optional.ofNullable(sessionId);
    }

    @Override
    public void close(Map<String, String> headers) {
        http.abortAll();
        if (sessionId != null) {
            var unused = http.start(exchange -> endpoint.delete(exchange, inSession(headers)))
                    .orTimeout(SECONDS_TO_END_SESSION, TimeUnit.SECONDS);
        }
    }

    /** A server that numbers its events may end a stream early, and goes on when asked. The request is not sent again. */
    private void follow(
            AbortableExchange exchange, SseReader first, JSONRPCRequest request, Map<String, String> headers)
            throws RequestFailure, IOException, InterruptedException {
        for (SseReader events = first; !deliverUntil(events, request.id()); ) {
            var lost = new RequestFailure(RequestFailure.Kind.LOST, "the connection was lost");
            if (events.lastId().isEmpty()) {
                throw lost;
            }
            Thread.sleep(Math.max(events.retryMillis(), MIN_RETRY_MILLIS));
            Map<String, String> resuming = inSession(headers);
            resuming.put("Last-Event-ID", events.lastId());
            HttpReply reply;
            try {
                reply = endpoint.get(exchange, resuming);
            } catch (RequestFailure notSent) {
                throw lost;
            }
            if (!reply.isOk() || !reply.isEventStream()) {
                throw lost;
            }
            events = reply.events(endpoint.maxMessage()).after(events);
        }
    }

    /** @return whether the answer to this request came before the stream ended or broke */
    private boolean deliverUntil(SseReader events, @Nullable Object requestId) throws RequestFailure {
        try {
            for (SseReader.Event event = events.next(); event != null; event = events.next()) {
                if (event.name().equals(SseTransport.ENDPOINT_EVENT) && !answered) {
                    throw new RequestFailure(
                            RequestFailure.Kind.STALE, "it opens a stream of the older transport for any request");
                } else if (event.name().equals("message") && deliver(event.data(), requestId)) {
                    return true;
                }
            }
            return false;
        } catch (IOException broken) {
            return false;
        }
    }

    /** @return whether it is the answer to this request */
    private boolean deliver(String json, @Nullable Object requestId) {
        Optional<JSONRPCMessage> message = McpJson.message(json);
        if (message.isPresent()) {
            answered = true;
        }
        message.ifPresent(requireNonNull(receiver)::receive);
        return requestId != null
                && message.orElse(null) instanceof JSONRPCResponse response
                && requestId.equals(response.id());
    }

    private Map<String, String> inSession(Map<String, String> headers) {
        Map<String, String> all = new HashMap<>(headers);
        sessionId().ifPresent(id -> all.put(SESSION_ID, id));
        return all;
    }
}
