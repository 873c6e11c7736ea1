package dev.mortise.http.protocol.a2a;

import static dev.mortise.http.output.JsonObjects.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.api.Settings;
import dev.mortise.api.Storage;
import dev.mortise.core.service.Services;
import dev.mortise.core.service.data.AgentSummary;
import dev.mortise.http.problem.HttpProblem;
import dev.mortise.http.protocol.AgentAccess;
import dev.mortise.http.protocol.JsonRpcCall;
import dev.mortise.http.protocol.Protocol;
import dev.mortise.http.protocol.ProtocolExchange;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.json.JsonObject;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;

/** Serves each agent's card, and passes its calls on. */
@ApplicationScoped
public class A2aProtocol implements Protocol {
    private static final String VERSION = "1.0";
    private static final int VERSION_NOT_SUPPORTED = -32009;
    private static final int NO_EXTENDED_CARD = -32007;

    @Inject
    Settings settings;

    @Inject
    Storage storage;

    @Inject
    Services services;

    @Override
    public String root() {
        return "/a2a";
    }

    @Override
    public boolean serveWithoutToken(ProtocolExchange exchange) {
        Optional<AgentSummary> agent =
                wantsCard(exchange) ? services.publicAgent(exchange.path().get(0)) : Optional.empty();
        agent.ifPresent(open -> serveCard(open, exchange));
        return agent.isPresent();
    }

    @Override
    public void serve(ProtocolExchange exchange, AgentAccess access) {
        List<String> path = exchange.path();
        if (!wantsCard(exchange) && path.size() != 1) {
            throw HttpProblem.noSuchRoute();
        }
        AgentSummary agent = access.agents().get(path.get(0));
        if (wantsCard(exchange)) {
            serveCard(agent, exchange);
            return;
        }
        JsonRpcCall call = JsonRpcCall.read(exchange);
        // A client of 0.3 sends no version, and is known by the slash in its methods' names.
        if (!exchange.header("A2A-Version").orElse(VERSION).matches("1\\.0(\\.\\d+)?")
                || call.method().contains("/")) {
            throw JsonRpcCall.error(
                    VERSION_NOT_SUPPORTED,
                    "Only A2A-Version " + VERSION
                            + " is supported, in which 0.3's message/send is SendMessage. Upgrade the client to an SDK for "
                            + VERSION + ".");
        }
        var calls = new TaskMethods(call, access, agent, storage);
        switch (call.method()) {
            case "SendMessage" -> calls.send(false);
            case "SendStreamingMessage" -> calls.send(true);
            case "GetTask" -> exchange.answerInTurn(calls::get);
            case "ListTasks" -> exchange.answerInTurn(calls::list);
            case "CancelTask" -> calls.cancel();
            case "SubscribeToTask" -> calls.subscribe();
            case "GetExtendedAgentCard" -> throw JsonRpcCall.error(NO_EXTENDED_CARD, "There is no extended card.");
            default ->
                throw call.method().contains("PushNotification")
                        ? TaskMethods.pushNotSupported()
                        : call.unknownMethod();
        }
    }

    @Override
    public void sendError(ProtocolExchange exchange, HttpProblem problem) {
        JsonRpcCall.sendError(exchange, problem);
    }

    private static boolean wantsCard(ProtocolExchange exchange) {
        return exchange.path().stream().skip(1).toList().equals(List.of(".well-known", "agent-card.json"));
    }

    private void serveCard(AgentSummary agent, ProtocolExchange exchange) {
        exchange.requireMethod("GET");
        exchange.answer(200, card(agent, exchange.baseUrl(settings)));
    }

    /** The member {@code url} is 0.3's. With it, such a client gets as far as being told what is wrong. */
    private static JsonObject card(AgentSummary agent, String base) {
        String url = base + "a2a/" + URLEncoder.encode(agent.name(), UTF_8) + "/";
        String description = agent.description();
        return object(
                "name",
                agent.name(),
                "description",
                description,
                "version",
                agent.version().isEmpty() ? "1" : agent.version(),
                "url",
                url,
                "supportedInterfaces",
                List.of(object("url", url, "protocolBinding", "JSONRPC", "protocolVersion", VERSION)),
                "capabilities",
                object("streaming", true, "pushNotifications", false),
                "securitySchemes",
                object("bearer", object("httpAuthSecurityScheme", object("scheme", "Bearer"))),
                "securityRequirements",
                List.of(object("schemes", object("bearer", object("list", List.of())))),
                "defaultInputModes",
                List.of("text/plain", "application/json", "image/*", "application/pdf"),
                "defaultOutputModes",
                List.of("text/plain", "application/json"),
                "skills",
                List.of(object(
                        "id",
                        agent.name(),
                        "name",
                        agent.name(),
                        "description",
                        description,
                        "tags",
                        List.of("agent"))));
    }
}
