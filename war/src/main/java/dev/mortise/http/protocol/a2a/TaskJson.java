package dev.mortise.http.protocol.a2a;

import static dev.mortise.http.output.JsonObjects.object;

import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.Wait;
import dev.mortise.core.service.ServedJson;
import dev.mortise.http.protocol.RunOutcomes;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes runs as tasks. */
final class TaskJson {
    static final Map<Run.Status, String> STATES = new EnumMap<>(Map.of(
            Run.Status.QUEUED, "TASK_STATE_SUBMITTED",
            Run.Status.RUNNING, "TASK_STATE_WORKING",
            Run.Status.WAITING, "TASK_STATE_INPUT_REQUIRED",
            Run.Status.COMPLETED, "TASK_STATE_COMPLETED",
            Run.Status.FAILED, "TASK_STATE_FAILED",
            Run.Status.CANCELLED, "TASK_STATE_CANCELED",
            Run.Status.LIMIT_REACHED, "TASK_STATE_FAILED"));

    private TaskJson() {}

    static JsonObject task(Run run, boolean withArtifacts, List<JsonObject> history) {
        return object(
                "id", run.id(),
                "contextId", run.sessionId(),
                "status", status(run),
                "artifacts", output(run).filter(part -> withArtifacts).map(part -> List.of(artifact(part))),
                "history", history.isEmpty() ? null : history);
    }

    static JsonObject status(Run run) {
        List<Wait> questions = RunOutcomes.answerableWaits(run);
        boolean sleeps = run.status() == Run.Status.WAITING && questions.isEmpty();
        List<JsonObject> parts = new ArrayList<>();
        questions.forEach(wait ->
                parts.addAll(List.of(object("text", wait.prompt()), object("data", ServedJson.openWait(wait)))));
        if (run.status().hasEnded() && run.status() != Run.Status.COMPLETED) {
            parts.add(object("text", RunOutcomes.whyNoAnswer(run)));
        }
        String about = questions.isEmpty() ? "status" : questions.get(0).id();
        return object(
                "state", STATES.get(sleeps ? Run.Status.RUNNING : run.status()),
                "message", parts.isEmpty() ? null : message(run, about, "ROLE_AGENT", parts),
                "timestamp", run.endedAt().map(Instant::toString));
    }

    static Optional<JsonObject> output(Run run) {
        return run.output()
                .filter(value -> run.status() == Run.Status.COMPLETED)
                .map(value -> object(value instanceof JsonString ? "text" : "data", value));
    }

    static JsonObject artifact(JsonObject part) {
        return object("artifactId", "answer", "parts", List.of(part));
    }

    /** The text of the input, each question and each answer. */
    static Optional<JsonObject> historyMessage(Run run, RunEvent event) {
        JsonObject data = event.data();
        String id = String.valueOf(event.seq());
        return switch (event.type()) {
            case "input.accepted" ->
                Optional.of(message(
                        run,
                        id,
                        "ROLE_USER",
                        data.getJsonObject("message").getJsonArray("parts").getValuesAs(JsonObject.class).stream()
                                .map(part -> object(
                                        "text", part.getString("text", "[" + part.getString("mediaType", "") + "]")))
                                .toList()));
            case "wait.opened" ->
                Optional.of(message(run, id, "ROLE_AGENT", List.of(object("text", data.getString("prompt")))))
                        .filter(question -> !data.getString("kind").equals(Wait.SLEEP));
            case "wait.answered" ->
                Optional.ofNullable(data.get("answer"))
                        .filter(answer -> !answer.equals(JsonValue.NULL))
                        .map(answer -> message(
                                run,
                                id,
                                "ROLE_USER",
                                List.of(object(answer instanceof JsonString ? "text" : "data", answer))));
            default -> Optional.empty();
        };
    }

    private static JsonObject message(Run run, String id, String role, List<JsonObject> parts) {
        return object(
                "messageId",
                run.id() + "-" + id,
                "taskId",
                run.id(),
                "contextId",
                run.sessionId(),
                "role",
                role,
                "parts",
                parts);
    }
}
