package dev.mortise.mcp.session;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mortise.mcp.protocol.McpJson;
import dev.mortise.mcp.protocol.RequestFailure;
import dev.mortise.mcp.transport.McpTransport;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * One session with a server. The SDK's own client cannot cancel a request, and does not say whether a failed one was
 * sent, which decides whether a tool may be called again. So this pairs the SDK's messages itself.
 */
public final class McpSession implements McpTransport.Receiver {
    static final String STATELESS = "2026-07-28";

    private static final Map<String, String> CLIENT = Map.of("name", "Mortise", "version", "1");
    private static final int SECONDS_TO_POST = 10;
    private static final int METHOD_NOT_FOUND = -32601;

    private final McpTransport transport;
    private final Map<String, ?> capabilities;
    private final Runnable toolsChanged;
    private final PendingRequests pending = new PendingRequests();
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile String version = ProtocolVersions.MCP_2025_11_25;
    private volatile boolean usable = true;
    private volatile boolean retired;

    McpSession(McpTransport transport, Map<String, ?> capabilities, Runnable toolsChanged) {
        this.capabilities = capabilities;
        this.transport = transport;
        this.toolsChanged = toolsChanged;
    }

    /** Shakes hands. A server that refuses to may speak the stateless protocol alone, which has no handshake. */
    void begin() throws RequestFailure, InterruptedException {
        transport.connect(this);
        try {
            Map<String, Object> hello =
                    Map.of("protocolVersion", version, "capabilities", Map.of(), "clientInfo", CLIENT);
            version = ask(McpSchema.METHOD_INITIALIZE, hello)
                    .path("protocolVersion")
                    .asText(version);
            await(post(new JSONRPCNotification(McpSchema.METHOD_NOTIFICATION_INITIALIZED, null)));
            transport.listen(MessageHeaders.of(version));
        } catch (RequestFailure refusal) {
            if (!refusal.isRefusal()) {
                throw refusal;
            }
            version = STATELESS;
            usable = true;
            try {
                ask("server/discover", Map.of());
            } catch (RequestFailure alsoRefused) {
                throw alsoRefused.kind() == RequestFailure.Kind.FORBIDDEN ? alsoRefused : refusal;
            }
        }
    }

    boolean isUsable() {
        return usable;
    }

    Optional<String> id() {
        return transport.sessionId();
    }

    /** Whether the server may demand {@code Mcp-Param} headers. */
    public boolean needsParamHeaders() {
        return version.equals(STATELESS) && transport.hasHeaders();
    }

    public JsonNode ask(String method, Map<String, ?> params) throws RequestFailure, InterruptedException {
        return ask(method, params, Map.of(), Map.of(), progress -> {});
    }

    public JsonNode ask(
            String method,
            Map<String, ?> params,
            Map<String, ?> meta,
            Map<String, String> paramHeaders,
            Consumer<JsonNode> progress)
            throws RequestFailure, InterruptedException {
        Map<String, String> headers = new HashMap<>(paramHeaders);
        headers.putAll(MessageHeaders.of(version, method, params.get("name")));
        PendingRequests.Request request = pending.add(progress);
        CompletableFuture<?> sending =
                transport.send(new JSONRPCRequest(method, request.id(), with(params, meta, request)), headers);
        try {
            var unused = sending.whenComplete((sent, thrown) -> {
                if (thrown != null) {
                    request.answer().completeExceptionally(RequestFailure.of(thrown));
                }
            });
            return await(request.answer());
        } catch (RequestFailure fault) {
            if (fault.kind() == RequestFailure.Kind.STALE) {
                usable = false;
            }
            throw fault;
        } catch (InterruptedException e) {
            var unused = post(new JSONRPCNotification("notifications/cancelled", Map.of("requestId", request.id())));
            throw e;
        } finally {
            sending.cancel(false);
            pending.remove(request);
            if (retired) {
                retire();
            }
        }
    }

    /** Closes it once its last request has ended. */
    void retire() {
        retired = true;
        if (pending.closeIfEmpty()) {
            close();
        }
    }

    void close() {
        ended(new RequestFailure(RequestFailure.Kind.LOST, "the connection was closed"));
        if (closed.compareAndSet(false, true)) {
            transport.close(MessageHeaders.of(version));
        }
    }

    private Map<String, Object> with(Map<String, ?> params, Map<String, ?> given, PendingRequests.Request request) {
        Map<String, Object> meta = new HashMap<>(given);
        meta.put(MetaKeys.PROGRESS_TOKEN, request.id());
        if (version.equals(STATELESS)) {
            meta.putAll(Map.of(
                    MetaKeys.PROTOCOL_VERSION,
                    version,
                    MetaKeys.CLIENT_INFO,
                    CLIENT,
                    MetaKeys.CLIENT_CAPABILITIES,
                    capabilities));
        }
        Map<String, Object> all = new HashMap<>(params);
        all.put("_meta", meta);
        return all;
    }

    private static <T> T await(Future<T> answer) throws RequestFailure, InterruptedException {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw RequestFailure.of(e);
        }
    }

    /** Sends what needs no answer. */
    private Future<?> post(JSONRPCMessage message) {
        Map<String, String> headers = message instanceof JSONRPCNotification notice
                ? MessageHeaders.of(version, notice.method(), null)
                : MessageHeaders.of(version);
        return transport.send(message, headers).orTimeout(SECONDS_TO_POST, TimeUnit.SECONDS);
    }

    @Override
    public void receive(JSONRPCMessage message) {
        if (message instanceof JSONRPCResponse response) {
            pending.find(String.valueOf(response.id()))
                    .map(PendingRequests.Request::answer)
                    .ifPresent(answer -> {
                        if (response.error() == null) {
                            answer.complete(McpJson.tree(response.result()));
                        } else {
                            answer.completeExceptionally(RequestFailure.rejection(
                                    response.error().code(), response.error().message()));
                        }
                    });
        } else if (message instanceof JSONRPCRequest request) {
            var unused = post(
                    request.method().equals(McpSchema.METHOD_PING)
                            ? JSONRPCResponse.result(request.id(), Map.of())
                            : JSONRPCResponse.error(
                                    request.id(),
                                    new JSONRPCResponse.JSONRPCError(METHOD_NOT_FOUND, "Not supported", null)));
        } else if (message instanceof JSONRPCNotification notice) {
            if (notice.method().equals(McpSchema.METHOD_NOTIFICATION_TOOLS_LIST_CHANGED)) {
                toolsChanged.run();
            } else if (notice.method().equals(McpSchema.METHOD_NOTIFICATION_PROGRESS)) {
                JsonNode progress = McpJson.tree(notice.params());
                pending.find(progress.path("progressToken").asText())
                        .ifPresent(request -> request.progress().accept(progress));
            }
        }
    }

    @Override
    public void tooLarge() {
        pending.countUnread();
    }

    @Override
    public void ended(RequestFailure fault) {
        usable = false;
        pending.close(fault);
    }
}
