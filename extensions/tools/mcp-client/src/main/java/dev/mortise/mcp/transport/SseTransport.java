package dev.mortise.mcp.transport;

import dev.mortise.mcp.http.AbortableExchange;
import dev.mortise.mcp.http.HttpReply;
import dev.mortise.mcp.http.HttpTaskRunner;
import dev.mortise.mcp.http.SseReader;
import dev.mortise.mcp.protocol.McpJson;
import dev.mortise.mcp.protocol.RequestFailure;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.utils.URIUtils;

/** MCP's transport of 2024-11-05: one stream brings all that the server sends, and first says where to post. */
final class SseTransport implements McpTransport {
    static final String ENDPOINT_EVENT = "endpoint";

    private static final int SECONDS_TO_NAME_TARGET = 10;

    private final HttpTaskRunner http = new HttpTaskRunner();
    private final McpHttpEndpoint endpoint;
    private final CompletableFuture<URI> target = new CompletableFuture<>();

    SseTransport(McpHttpEndpoint endpoint) {
        this.endpoint = endpoint;
    }

    @Override
    public void connect(Receiver receiver) {
        var unusedLimit = target.orTimeout(SECONDS_TO_NAME_TARGET, TimeUnit.SECONDS);
        var unused = http.start(exchange -> read(exchange, receiver)).whenComplete((done, thrown) -> {
            RequestFailure end = thrown == null
                    ? new RequestFailure(RequestFailure.Kind.LOST, "the connection was lost")
                    : RequestFailure.of(thrown);
            // Until there is a target, the handshake is waiting for it, and learns the reason that way.
            if (!target.completeExceptionally(end)) {
                receiver.ended(new RequestFailure(RequestFailure.Kind.LOST, end.reason()));
            }
        });
    }

    @Override
    public CompletableFuture<?> send(JSONRPCMessage message, Map<String, String> headers) {
        return http.start(exchange -> {
            HttpReply reply = endpoint.post(exchange, target(), message, headers);
            if (!reply.isOk()) {
                throw reply.refusal(true);
            }
        });
    }

    @Override
    public void close(Map<String, String> headers) {
        http.abortAll();
    }

    private URI target() throws RequestFailure, InterruptedException {
        try {
            return target.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RequestFailure fault
                    ? fault
                    : new RequestFailure(RequestFailure.Kind.STALE, "its stream does not say where to post");
        }
    }

    private void read(AbortableExchange exchange, Receiver receiver)
            throws RequestFailure, IOException, InterruptedException {
        HttpReply reply = endpoint.get(exchange, Map.of());
        if (!reply.isOk() || !reply.isEventStream()) {
            throw reply.refusal(false);
        }
        SseReader events = reply.events(endpoint.maxMessage());
        while (true) {
            SseReader.Event event;
            try {
                event = events.next();
            } catch (RequestFailure tooLarge) {
                receiver.tooLarge();
                continue;
            }
            if (event == null) {
                return;
            } else if (event.name().equals(ENDPOINT_EVENT)) {
                target.complete(onSameServer(event.data().strip()));
            } else if (event.name().equals("message")) {
                McpJson.message(event.data()).ifPresent(receiver::receive);
            }
        }
    }

    /** The headers hold credentials, which are for the configured server alone. */
    private URI onSameServer(String reference) throws RequestFailure {
        URI named = URIUtils.resolve(endpoint.url(), reference);
        if (!origin(named).equalsIgnoreCase(origin(endpoint.url()))) {
            throw new RequestFailure(
                    RequestFailure.Kind.FORBIDDEN,
                    "it wants its messages at " + origin(named) + ", which is not the server in its URL");
        }
        return named;
    }

    private static String origin(URI url) {
        int usual = "https".equalsIgnoreCase(url.getScheme()) ? 443 : 80;
        return url.getScheme() + "://" + url.getHost() + ":" + (url.getPort() < 0 ? usual : url.getPort());
    }
}
