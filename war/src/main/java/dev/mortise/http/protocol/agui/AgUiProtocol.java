package dev.mortise.http.protocol.agui;

import static dev.mortise.http.output.JsonObjects.object;

import dev.mortise.api.Failure;
import dev.mortise.api.Part;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.RunRequest;
import dev.mortise.api.Wait;
import dev.mortise.core.service.data.AgentSummary;
import dev.mortise.http.input.JsonFields;
import dev.mortise.http.input.MediaParts;
import dev.mortise.http.problem.HttpProblem;
import dev.mortise.http.protocol.AgentAccess;
import dev.mortise.http.protocol.ChatHistory;
import dev.mortise.http.protocol.ClientToolCalls;
import dev.mortise.http.protocol.IdempotencyKeys;
import dev.mortise.http.protocol.Protocol;
import dev.mortise.http.protocol.ProtocolExchange;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Starts a run for each input, or resumes the one whose interrupts or calls the input answers. */
@ApplicationScoped
public class AgUiProtocol implements Protocol {
    @Override
    public String root() {
        return "/ag-ui";
    }

    @Override
    public void serve(ProtocolExchange exchange, AgentAccess access) {
        if (exchange.path().size() != 1) {
            throw HttpProblem.noSuchRoute();
        }
        AgentSummary agent = access.agents().get(exchange.path().get(0));
        JsonFields input = JsonFields.ofBody(exchange.body())
                .only(
                        "threadId",
                        "runId",
                        "parentRunId",
                        "protocolVersion",
                        "state",
                        "messages",
                        "tools",
                        "context",
                        "forwardedProps",
                        "resume");

        var events = new AgUiEventWriter(
                exchange, access, input.text("threadId"), input.text("runId"), agent.canStreamAnswer());
        exchange.admitAsWaiting();
        exchange.whenDone(
                input.each("resume").isEmpty()
                        ? continueThread(input, agent, exchange, access, events)
                        : resume(input, agent, access, events),
                events::finish);
    }

    @Override
    public void sendError(ProtocolExchange exchange, HttpProblem problem) {
        if (exchange.isStreaming()) {
            exchange.endWith(200, object("type", "RUN_ERROR", "message", problem.detail(), "code", problem.code()));
        } else {
            exchange.answer(problem);
        }
    }

    private static CompletableFuture<Run> continueThread(
            JsonFields input,
            AgentSummary agent,
            ProtocolExchange exchange,
            AgentAccess access,
            AgUiEventWriter events) {
        ChatHistory history = ChatHistory.read(input, "toolCalls", "toolCallId", AgUiProtocol::media);
        var thread = new FrontEndToolCalls(access, agent.name(), input.text("threadId"));
        return thread.resume(history.results(), events).orElseGet(() -> {
            RunRequest request = request(input, history, agent, exchange);
            thread.cancelWaitingRunUnless(request.idempotencyKey().orElseThrow());
            return access.start(request, events);
        });
    }

    private static RunRequest request(
            JsonFields input, ChatHistory history, AgentSummary agent, ProtocolExchange exchange) {
        Stream<String> context =
                input.each("context").stream().map(item -> item.text("description") + ": " + item.text("value"));
        RunRequest.Builder request = exchange.runRequest(agent.name(), history.input())
                .sessionId(input.text("threadId"))
                .history(history.earlier())
                .tools(input.each("tools").stream().map(ClientToolCalls::read).toList())
                .instructions(
                        Stream.concat(history.instructions().stream(), context).toList())
                .idempotencyKey(IdempotencyKeys.of("ag-ui", agent.name(), input.text("threadId"), input.text("runId")));
        try {
            return request.state(input.in("state").json()).build();
        } catch (IllegalArgumentException e) {
            throw input.invalid("state", "is wrong: " + e.getMessage());
        }
    }

    private static CompletableFuture<Run> resume(
            JsonFields input, AgentSummary agent, AgentAccess access, AgUiEventWriter events) {
        List<JsonFields> entries = input.each("resume");
        String runId = entries.get(0).text("interruptId").replaceFirst("(?s):.*", "");
        Run run = access.runs()
                .find(runId)
                .filter(found ->
                        found.agent().equals(agent.name()) && found.sessionId().equals(input.text("threadId")))
                .filter(found -> entries.stream()
                        .allMatch(entry -> entry.text("interruptId").startsWith(runId + ":")))
                .orElseThrow(
                        () -> Failure.permanent(Failure.NOT_FOUND, "This thread has no run with those interrupts."));
        Map<String, JsonFields> byWait = new LinkedHashMap<>();
        entries.forEach(entry -> byWait.put(entry.text("interruptId").substring(runId.length() + 1), entry));
        long before = access.seqBeforeAnswers(runId, byWait.keySet());
        byWait.forEach((waitId, entry) -> answer(run, waitId, entry, access));
        events.begin();
        return access.follow(runId, before, events);
    }

    /** A cancelled approval is a denial. A question has no such answer, so cancelling one cancels the run. */
    private static void answer(Run run, String waitId, JsonFields entry, AgentAccess access) {
        boolean approval = access.events(run.id())
                .map(RunEvent::data)
                .anyMatch(data -> data.getString("id", "").equals(waitId)
                        && data.getString("kind", "").equals(Wait.APPROVAL));
        if (entry.text("status").equals("resolved")) {
            JsonValue payload = entry.value("payload");
            access.runs()
                    .answer(
                            run.id(),
                            waitId,
                            approval && payload instanceof JsonObject
                                    ? entry.in("payload").only("approved").value("approved")
                                    : payload);
        } else if (!entry.text("status").equals("cancelled")) {
            throw entry.invalid("status", "must be resolved or cancelled");
        } else if (approval) {
            access.runs().answer(run.id(), waitId, JsonValue.FALSE);
        } else {
            access.runs().cancel(run.id());
        }
    }

    private static Part media(JsonFields part) {
        JsonFields source = part.in("source");
        return switch (source.text("type")) {
            case "data" -> MediaParts.inline(source, "value", MediaParts.type(source, "mimeType"));
            case "url" ->
                MediaParts.at(
                        source,
                        "value",
                        source.has("mimeType") || !part.text("type").equals("image")
                                ? MediaParts.type(source, "mimeType")
                                : "image/jpeg");
            default -> throw source.invalid("type", "must be data or url");
        };
    }
}
