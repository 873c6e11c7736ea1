package dev.mortise.a2a;

import dev.mortise.api.Failure;
import dev.mortise.api.Key;
import dev.mortise.api.Part;
import dev.mortise.api.Question;
import dev.mortise.api.Runs;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.ToolSpec;
import dev.mortise.api.Toolset;
import jakarta.json.Json;
import jakarta.json.JsonArray;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Sends one message, and sees its task to the end. After a crash or a timeout it finds the same task again. */
record RemoteTaskToolset(String tool, A2aClient client, Runs runs) implements Toolset {
    static final String MESSAGE = "message";

    private static final long MAX_PAUSE_MILLIS = 2000;

    @Override
    public List<ToolSpec> tools(StepContext context) {
        return List.of(ToolSpec.named(tool)
                .description("Asks the remote agent")
                .idempotent(true)
                .build());
    }

    @Override
    public ToolResult call(ToolCall call, StepContext context) {
        Key<String> contextId =
                Key.of(tool + ".context", String.class).inSession().internal();
        JsonObjectBuilder first = message(
                call.text(MESSAGE).orElse(""), context.input().parts(Part.Media.class), context.idempotencyKey());
        context.state().get(contextId).ifPresent(known -> first.add("contextId", known));
        JsonObject sent = send("send", first, true, context);
        JsonObject task =
                sent.getOrDefault("task", sent.getOrDefault(MESSAGE, sent)).asJsonObject();
        context.state().set(contextId, task.getString("contextId", ""));
        if (!sent.containsKey("task")) {
            return answer(List.of(task));
        }
        JsonObject id =
                Json.createObjectBuilder().add("id", task.getString("id")).build();
        context.onAbort(() -> {
            // A timeout or a stopping server aborts the call too, and after those the task is wanted still.
            if (runs.find(context.runId())
                    .filter(run -> run.status().hasEnded())
                    .isPresent()) {
                client.call("CancelTask", id);
            }
        });
        int replies = 0;
        for (; context.answer(question(replies)).isPresent(); replies++) {
            String text = context.answer(question(replies)).orElseThrow();
            send(
                    "reply " + replies,
                    message(text, List.of(), context.idempotencyKey() + "-" + replies)
                            .add("taskId", task.getString("id")),
                    false,
                    context);
        }
        return outcome(awaitEndOrQuestion(id), question(replies));
    }

    private JsonObject send(String name, JsonObjectBuilder message, boolean atOnce, StepContext context) {
        JsonObject params = Json.createObjectBuilder()
                .add(MESSAGE, message)
                .add("configuration", Json.createObjectBuilder().add("returnImmediately", atOnce))
                .build();
        return A2aClient.parse(context.once(
                name, String.class, () -> client.call("SendMessage", params).toString()));
    }

    private JsonObject awaitEndOrQuestion(JsonObject id) {
        for (long pause = 50; ; pause = Math.min(2 * pause, MAX_PAUSE_MILLIS)) {
            JsonObject task = client.call("GetTask", id);
            if (!state(task).matches("SUBMITTED|WORKING")) {
                return task;
            }
            try {
                Thread.sleep(pause);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw Failure.retryable("The call was aborted.");
            }
        }
    }

    private ToolResult outcome(JsonObject task, Question<String> next) {
        JsonObject said = task.getJsonObject("status")
                .getOrDefault(MESSAGE, JsonValue.EMPTY_JSON_OBJECT)
                .asJsonObject();
        List<JsonObject> artifacts = objects(task, "artifacts");
        return switch (state(task)) {
            case "COMPLETED" -> answer(artifacts.isEmpty() ? List.of(said) : artifacts);
            case "INPUT_REQUIRED" -> ToolResult.ask(next, text(List.of(said)));
            default ->
                ToolResult.error(client + " ended its task as " + state(task).toLowerCase(Locale.ROOT) + ". "
                        + text(List.of(said)));
        };
    }

    private static Question<String> question(int index) {
        return Question.of("reply " + index, String.class);
    }

    private static String state(JsonObject task) {
        return task.getJsonObject("status").getString("state", "").replace("TASK_STATE_", "");
    }

    private static ToolResult answer(List<JsonObject> holders) {
        return ToolResult.ok(text(holders)).endingTurn();
    }

    /** Data is given as JSON, and a file by its URL or its name. */
    private static String text(List<JsonObject> holders) {
        return holders.stream()
                .map(holder -> objects(holder, "parts").stream()
                        .map(part -> part.getString(
                                "text",
                                part.containsKey("data")
                                        ? "\n" + part.get("data")
                                        : "\n[" + part.getString("url", part.getString("filename", "a file")) + "]"))
                        .collect(Collectors.joining()))
                .collect(Collectors.joining("\n\n"))
                .strip();
    }

    private static List<JsonObject> objects(JsonObject holder, String field) {
        return holder.get(field) instanceof JsonArray items ? items.getValuesAs(JsonObject.class) : List.of();
    }

    private static JsonObjectBuilder message(String text, List<Part.Media> media, String id) {
        JsonArrayBuilder parts =
                Json.createArrayBuilder().add(Json.createObjectBuilder().add("text", text));
        for (Part.Media file : media) {
            String url = file.url();
            String raw = url.replaceFirst("^data:[^,]*;base64,", "");
            parts.add(Json.createObjectBuilder()
                    .add("mediaType", file.mediaType())
                    .add("filename", file.name())
                    .add(raw.equals(url) ? "url" : "raw", raw));
        }
        return Json.createObjectBuilder()
                .add("messageId", id)
                .add("role", "ROLE_USER")
                .add("parts", parts);
    }
}
