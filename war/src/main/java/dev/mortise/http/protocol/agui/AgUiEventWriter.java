package dev.mortise.http.protocol.agui;

import static dev.mortise.http.output.JsonObjects.object;
import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.Wait;
import dev.mortise.http.problem.HttpProblem;
import dev.mortise.http.protocol.AgentAccess;
import dev.mortise.http.protocol.AnswerTextExtractor;
import dev.mortise.http.protocol.ProtocolExchange;
import dev.mortise.http.protocol.RunOutcomes;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes a run's events as AG-UI's. A tool call's id is its run's and its step's, so it is the same after a resume. */
final class AgUiEventWriter implements Consumer<RunEvent> {
    private static final JsonObject APPROVAL = object(
            "type",
            "object",
            "properties",
            object("approved", object("type", "boolean")),
            "required",
            List.of("approved"));

    private final ProtocolExchange exchange;
    private final AgentAccess access;
    private final String threadId;
    private final String clientsRunId;
    private final AnswerTextExtractor text;
    private Set<String> known = Set.of();
    private @Nullable String openMessage;

    AgUiEventWriter(ProtocolExchange exchange, AgentAccess access, String threadId, String clientsRunId, boolean live) {
        this.exchange = exchange;
        this.access = access;
        this.threadId = threadId;
        this.clientsRunId = clientsRunId;
        text = new AnswerTextExtractor(live, this::sendText);
    }

    /** Leaves out the results of these calls, which the front end has. */
    void omitResultsOf(Set<String> callIds) {
        known = callIds;
    }

    void begin() {
        if (!exchange.isStreaming()) {
            exchange.send(object("type", "RUN_STARTED", "threadId", threadId, "runId", clientsRunId));
        }
    }

    @Override
    public void accept(RunEvent event) {
        begin();
        text.accept(event);
        JsonObject data = event.data();
        String step = event.runId() + ":" + data.getString("step", "");
        if (event.type().equals("model.completed")) {
            sendToolCalls(data.getJsonArray("toolCalls").getValuesAs(JsonObject.class), step);
        } else if (event.type().equals("tool.completed") && !known.contains(step)) {
            JsonValue result = data.getOrDefault("result", JsonValue.NULL);
            exchange.send(object(
                    "type",
                    "TOOL_CALL_RESULT",
                    "messageId",
                    step + "/result",
                    "toolCallId",
                    step,
                    "role",
                    "tool",
                    "content",
                    result instanceof JsonString ? result : result.toString()));
        }
        if (data.containsKey("changes")) {
            access.runs().find(event.runId()).ifPresent(this::sendState);
        }
    }

    void finish(Run run) {
        begin();
        List<Wait> questions = RunOutcomes.answerableWaits(run);
        Optional<String> answer =
                run.status() == Run.Status.COMPLETED ? Optional.of(run.text()) : access.truncatedAnswer(run);
        answer.ifPresent(text::finish);
        endMessage();
        if (answer.isEmpty() && questions.isEmpty()) {
            throw new HttpProblem(
                    409,
                    run.error().map(Run.Problem::code).orElse(RunOutcomes.statusName(run)),
                    RunOutcomes.whyNoAnswer(run));
        }
        sendState(run);
        // A front end makes the calls that have no result once a run has succeeded.
        JsonObject outcome =
                answer.isPresent() || !RunOutcomes.clientToolCalls(run).isEmpty()
                        ? object("type", "success")
                        : object("type", "interrupt", "interrupts", interrupts(run, questions));
        exchange.endWith(
                200,
                object(
                        "type",
                        "RUN_FINISHED",
                        "threadId",
                        threadId,
                        "runId",
                        clientsRunId,
                        "outcome",
                        outcome,
                        "result",
                        run.output()));
    }

    private List<JsonObject> interrupts(Run run, List<Wait> questions) {
        Map<String, String> stepOfWait = new HashMap<>();
        access.events(run.id())
                .filter(event -> event.type().equals("wait.opened"))
                .forEach(event -> stepOfWait.put(
                        event.data().getString("id"), event.data().getString("step")));
        return questions.stream()
                .map(wait -> object(
                        "id", run.id() + ":" + wait.id(),
                        "reason", wait.kind().equals(Wait.APPROVAL) ? "tool_call" : "input_required",
                        "message", wait.prompt(),
                        "toolCallId", wait.call().map(call -> run.id() + ":" + stepOfWait.get(wait.id())),
                        "responseSchema", wait.schema().orElse(APPROVAL),
                        "expiresAt", wait.expiresAt().map(Instant::toString)))
                .toList();
    }

    private void sendToolCalls(List<JsonObject> calls, String step) {
        if (calls.isEmpty()) {
            return;
        }
        String parent = requireNonNullElse(openMessage, step);
        endMessage();
        for (int index = 0; index < calls.size(); index++) {
            String id = step + "/call" + index;
            exchange.send(object(
                    "type",
                    "TOOL_CALL_START",
                    "toolCallId",
                    id,
                    "toolCallName",
                    calls.get(index).getString("tool"),
                    "parentMessageId",
                    parent));
            exchange.send(object(
                    "type",
                    "TOOL_CALL_ARGS",
                    "toolCallId",
                    id,
                    "delta",
                    String.valueOf(calls.get(index).get("arguments"))));
            exchange.send(object("type", "TOOL_CALL_END", "toolCallId", id));
        }
    }

    private void sendText(String piece, boolean begins) {
        if (begins || openMessage == null) {
            endMessage();
            openMessage = UUID.randomUUID().toString();
            exchange.send(object("type", "TEXT_MESSAGE_START", "messageId", openMessage, "role", "assistant"));
        }
        exchange.send(object("type", "TEXT_MESSAGE_CONTENT", "messageId", openMessage, "delta", piece));
    }

    private void endMessage() {
        if (openMessage != null) {
            exchange.send(object("type", "TEXT_MESSAGE_END", "messageId", openMessage));
            openMessage = null;
        }
    }

    private void sendState(Run run) {
        exchange.send(object("type", "STATE_SNAPSHOT", "snapshot", run.state()));
    }
}
