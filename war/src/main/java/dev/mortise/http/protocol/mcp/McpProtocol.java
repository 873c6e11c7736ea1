package dev.mortise.http.protocol.mcp;

import static dev.mortise.http.output.JsonObjects.object;

import dev.mortise.api.Part;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.RunRequest;
import dev.mortise.http.input.JsonFields;
import dev.mortise.http.problem.HttpProblem;
import dev.mortise.http.protocol.AgentAccess;
import dev.mortise.http.protocol.IdempotencyKeys;
import dev.mortise.http.protocol.JsonRpcCall;
import dev.mortise.http.protocol.Protocol;
import dev.mortise.http.protocol.ProtocolExchange;
import dev.mortise.http.protocol.RunOutcomes;
import dev.mortise.http.security.AllowedOrigins;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Streamable HTTP. A session is only a name that keeps clients' request ids apart, so any node can serve any request. */
@ApplicationScoped
public class McpProtocol implements Protocol {
    private static final List<String> VERSIONS = List.of("2025-11-25", "2025-06-18", "2025-03-26");
    private static final String SESSION = "Mcp-Session-Id";
    private static final String ARGUMENT = "input";
    private static final JsonObject SCHEMA = object(
            "type",
            "object",
            "properties",
            object(ARGUMENT, object("type", "string", "description", "What to ask of the agent")),
            "required",
            List.of(ARGUMENT),
            "additionalProperties",
            false);

    @Inject
    AllowedOrigins origins;

    @Inject
    ProtectedResourceMetadata metadata;

    @Override
    public String root() {
        return "/mcp";
    }

    @Override
    public void checkBeforeAuthentication(ProtocolExchange exchange) {
        origins.rejectDnsRebinding(exchange.header("Host").orElse(""), exchange.header("Origin"));
    }

    @Override
    public void serve(ProtocolExchange exchange, AgentAccess access) {
        if (!exchange.path().isEmpty()) {
            throw HttpProblem.noSuchRoute();
        }
        if (!VERSIONS.contains(exchange.header("MCP-Protocol-Version").orElse(VERSIONS.get(0)))) {
            throw HttpProblem.invalid(
                    "That MCP-Protocol-Version is not supported. These are: " + String.join(", ", VERSIONS) + ".");
        }
        if (exchange.method().equals("GET")) {
            announceChanges(exchange, access);
            return;
        }
        JsonRpcCall call = JsonRpcCall.read(exchange);
        if (!call.wantsAnswer()) {
            if (call.method().equals("notifications/cancelled")) {
                access.queries()
                        .latestByKeyPrefix(keyOf(call, call.params().value("requestId")))
                        .ifPresent(run -> access.runs().cancel(run.id()));
            }
            exchange.answer(202, "", "");
            return;
        }
        switch (call.method()) {
            case "initialize" -> initialize(call);
            case "ping" -> call.answer(object());
            case "tools/list" -> call.answer(object("tools", tools(access)));
            case "tools/call" -> callTool(call, access);
            default -> throw call.unknownMethod();
        }
    }

    @Override
    public void sendError(ProtocolExchange exchange, HttpProblem problem) {
        String challenge = problem.headers().get("WWW-Authenticate");
        if (challenge != null) {
            metadata.challenge(exchange)
                    .ifPresent(more -> exchange.setHeader(
                            "WWW-Authenticate", challenge + (challenge.contains("=") ? ", " : " ") + more));
        }
        JsonRpcCall.sendError(exchange, problem);
    }

    private static void initialize(JsonRpcCall call) {
        call.exchange().setHeader(SESSION, UUID.randomUUID().toString());
        call.answer(object(
                "protocolVersion",
                        call.params()
                                .optionalText("protocolVersion")
                                .filter(VERSIONS::contains)
                                .orElse(VERSIONS.get(0)),
                "capabilities", object("tools", object("listChanged", true)),
                "serverInfo", object("name", "Mortise", "version", "1")));
    }

    private static List<JsonObject> tools(AgentAccess access) {
        return access.agents().listStartable().stream()
                .map(agent -> object("name", agent.name(), "description", agent.description(), "inputSchema", SCHEMA))
                .toList();
    }

    private static void announceChanges(ProtocolExchange exchange, AgentAccess access) {
        exchange.admitAsWaiting();
        var known = new AtomicInteger(tools(access).hashCode());
        exchange.beginStream();
        exchange.onEachHeartbeat(() -> {
            int now = tools(access).hashCode();
            if (known.getAndSet(now) != now) {
                exchange.send(JsonRpcCall.notification("notifications/tools/list_changed", object()));
            }
        });
    }

    private static void callTool(JsonRpcCall call, AgentAccess access) {
        ProtocolExchange exchange = call.exchange();
        String agent = access.agents().get(call.params().text("name")).name();
        JsonObject arguments = call.params().in("arguments").json();
        if (arguments.size() != 1 || arguments.getString(ARGUMENT, "").isBlank()) {
            call.answer(result("Give one argument, '" + ARGUMENT + "', with text in it.", true));
            return;
        }
        JsonFields meta = call.params().in("_meta");
        RunRequest.Builder request = exchange.runRequest(agent, List.of(Part.text(arguments.getString(ARGUMENT))))
                .idempotencyKey(keyOf(call, call.id()) + IdempotencyKeys.of(agent, arguments));
        meta.optionalText("traceparent").ifPresent(request::traceparent);
        boolean streams = exchange.header("Accept").orElse("").contains("text/event-stream");
        exchange.admitAsWaiting();
        var progress = new AtomicInteger();
        Consumer<RunEvent> report = event -> {
            if (streams) {
                exchange.beginStream();
                progressIn(event)
                        .filter(message -> meta.has("progressToken"))
                        .ifPresent(message -> exchange.send(JsonRpcCall.notification(
                                "notifications/progress",
                                object(
                                        "progressToken",
                                        meta.value("progressToken"),
                                        "progress",
                                        progress.incrementAndGet(),
                                        "message",
                                        message))));
            }
        };
        exchange.whenDone(
                access.start(request.build(), report),
                run -> call.answer(
                        run.status() == Run.Status.COMPLETED
                                ? result(run.text(), false)
                                : result(RunOutcomes.whyNoAnswer(run), true)));
    }

    private static Optional<String> progressIn(RunEvent event) {
        return switch (event.type()) {
            case "turn.started" -> Optional.of(event.data().getString("agent") + " is working");
            case "tool.started" -> Optional.of("Calling " + event.data().getString("tool"));
            case "progress" -> Optional.of(event.data().getString("text"));
            default -> Optional.empty();
        };
    }

    /** Clients without a session cannot be told apart, so no request of theirs is taken for another. */
    private static String keyOf(JsonRpcCall call, JsonValue requestId) {
        return IdempotencyKeys.of(
                "mcp",
                call.exchange()
                        .header(SESSION)
                        .orElseGet(() -> UUID.randomUUID().toString()),
                requestId);
    }

    private static JsonObject result(String text, boolean error) {
        return object("content", List.of(object("type", "text", "text", text)), "isError", error);
    }
}
