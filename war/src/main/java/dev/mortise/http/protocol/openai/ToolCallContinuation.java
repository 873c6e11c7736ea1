package dev.mortise.http.protocol.openai;

import static java.util.Objects.requireNonNull;

import dev.mortise.api.Message;
import dev.mortise.api.Part;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.Wait;
import dev.mortise.http.protocol.AgentAccess;
import dev.mortise.http.protocol.ChatHistory;
import dev.mortise.http.protocol.ClientToolCalls;
import jakarta.json.JsonObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Finds the run that a conversation's calls came from, since the client knows nothing of what the agent's own tools did in it. */
record ToolCallContinuation(ChatHistory history, AgentAccess access, String agent) {
    /** Goes on with the run whose calls the conversation ends by answering, if it does. */
    Optional<CompletableFuture<Run>> resume(Consumer<RunEvent> listener) {
        return history.results().keySet().stream()
                .flatMap(id -> ToolCallId.parse(id).stream())
                .reduce((earlier, later) -> later)
                .map(last -> {
                    Map<String, String> byWait = new LinkedHashMap<>();
                    history.results()
                            .forEach((id, result) -> ToolCallId.parse(id)
                                    .filter(call -> call.runId().equals(last.runId()))
                                    .ifPresent(call -> byWait.put(call.waitId(), result)));
                    Run run = find(last)
                            .orElseThrow(
                                    () -> ClientToolCalls.callExpired("It has been erased, or is another agent's."));
                    return ClientToolCalls.resume(run, byWait, access, listener);
                });
    }

    /**
     * The conversation for a new run. If the user has hasSentText while a run waited for the client, that run is given up, and its own
     * calls are put in before the client's, so that the model does not make them again.
     */
    List<Message> earlier() {
        List<Message> earlier = new ArrayList<>(history.earlier());
        for (int i = earlier.size() - 1; i >= 0; i--) {
            Optional<Run> run = earlier.get(i).toolCalls().stream()
                    .flatMap(call -> ToolCallId.parse(call.id()).stream())
                    .findFirst()
                    .flatMap(this::find);
            if (run.isPresent()) {
                if (ClientToolCalls.cancelIfAwaitingResults(run.get(), access)
                        || run.get().status() != Run.Status.COMPLETED) {
                    earlier.addAll(i, ownCalls(run.get()));
                }
                break;
            }
        }
        return earlier;
    }

    private List<Message> ownCalls(Run run) {
        Map<String, JsonObject> arguments = new HashMap<>();
        List<Message> made = new ArrayList<>();
        access.events(run.id()).forEach(event -> {
            JsonObject data = event.data();
            String step = data.getString("step", "");
            if (event.type().equals("tool.started")) {
                arguments.put(step, data.getJsonObject("arguments"));
            } else if (event.type().equals("wait.opened")
                    && data.getString("kind").equals(Wait.CALL)) {
                arguments.remove(step);
            } else if (event.type().equals("tool.completed") && arguments.containsKey(step)) {
                String tool = data.getString("tool");
                made.add(Message.of(
                        Message.Role.ASSISTANT,
                        List.of(ToolCall.of(tool, requireNonNull(arguments.get(step)))
                                .withId(step))));
                made.add(Message.of(
                        Message.Role.TOOL,
                        List.of(Part.result(
                                step,
                                tool,
                                ToolResult.ok(ToolResult.ok(data.get("result")).text())))));
            }
        });
        return made;
    }

    private Optional<Run> find(ToolCallId call) {
        return access.runs().find(call.runId()).filter(run -> run.agent().equals(agent));
    }
}
