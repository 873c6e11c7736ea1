package dev.mortise.http.protocol.a2a;

import static dev.mortise.http.output.JsonObjects.object;

import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.http.protocol.AnswerTextExtractor;
import dev.mortise.http.protocol.JsonRpcCall;
import jakarta.json.JsonObject;
import java.util.function.Consumer;

/** Writes a run as a task and then its updates. The one artifact is the answer, and each reply takes the place of the last. */
final class TaskUpdateWriter implements Consumer<RunEvent> {
    private final JsonRpcCall call;
    private final AnswerTextExtractor text;
    private String taskId = "";
    private String contextId = "";

    TaskUpdateWriter(JsonRpcCall call, boolean live) {
        this.call = call;
        text = new AnswerTextExtractor(live, (piece, begins) -> sendArtifact(object("text", piece), !begins, false));
    }

    void begin(String runId, String sessionId, JsonObject status) {
        taskId = runId;
        contextId = sessionId;
        call.send(object("task", object("id", taskId, "contextId", contextId, "status", status)));
    }

    @Override
    public void accept(RunEvent event) {
        if (event.type().equals("run.started") && taskId.isEmpty()) {
            begin(
                    event.runId(),
                    event.data().getString("sessionId"),
                    object("state", TaskJson.STATES.get(Run.Status.QUEUED)));
        } else if (event.type().equals("input.accepted") || event.type().equals("wait.answered")) {
            call.send(statusUpdate(object("state", TaskJson.STATES.get(Run.Status.RUNNING))));
        }
        text.accept(event);
    }

    void report(Run run) {
        call.send(statusUpdate(TaskJson.status(run)));
    }

    void finish(Run run) {
        TaskJson.output(run).ifPresent(whole -> sendArtifact(whole, false, true));
        call.answer(statusUpdate(TaskJson.status(run)));
    }

    private JsonObject statusUpdate(JsonObject status) {
        return object("statusUpdate", object("taskId", taskId, "contextId", contextId, "status", status));
    }

    private void sendArtifact(JsonObject part, boolean append, boolean last) {
        call.send(object(
                "artifactUpdate",
                object(
                        "taskId",
                        taskId,
                        "contextId",
                        contextId,
                        "artifact",
                        TaskJson.artifact(part),
                        "append",
                        append,
                        "lastChunk",
                        last)));
    }
}
