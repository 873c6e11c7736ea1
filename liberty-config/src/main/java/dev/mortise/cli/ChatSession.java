package dev.mortise.cli;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** One session with an agent: sends each message, and sees its run through its waits to its end. */
final class ChatSession {
    private static final Duration WHILE_ASLEEP = Duration.ofSeconds(1);

    private final ApiClient api;
    private final String agent;
    private final String session;
    private final CommandOutput output;
    private final ChatInput keyboard;

    ChatSession(ApiClient api, String agent, String session, CommandOutput output, ChatInput keyboard) {
        this.api = api;
        this.agent = agent;
        this.session = session;
        this.output = output;
        this.keyboard = keyboard;
    }

    /** Spares the person from typing a message first. */
    void requireAgent() {
        JsonObject page = api.get("agents");
        List<String> names = page.getAsJsonArray("agents").asList().stream()
                .map(listed -> JsonFields.text(listed.getAsJsonObject(), "name"))
                .toList();
        if (!names.contains(agent) && page.get("next").isJsonNull()) {
            throw new CommandFailed("There is no agent '" + agent + "'. The server has "
                    + (names.isEmpty() ? "none" : String.join(", ", names)) + ".");
        }
    }

    /** Whether the run completed. */
    boolean send(String message) throws InterruptedException {
        var request = new JsonObject();
        request.addProperty("agent", agent);
        request.addProperty("input", message);
        request.addProperty("sessionId", session);
        var transcript = new RunEventPrinter(output);
        api.stream("runs", request, transcript);
        String path = "runs/" + ApiClient.escape(transcript.runId());
        JsonObject run = api.get(path);
        while (run.get("endedAt").isJsonNull()) {
            transcript.endLine();
            if (JsonFields.text(run, "status").equals("waiting")) {
                attend(path, run);
            }
            api.follow(path + "/events?after=" + transcript.lastSeq(), transcript);
            run = api.get(path);
        }
        transcript.end(run);
        return JsonFields.text(run, "status").equals("completed");
    }

    private void attend(String path, JsonObject run) throws InterruptedException {
        Optional<JsonObject> forAPerson = run.getAsJsonArray("waits").asList().stream()
                .map(JsonElement::getAsJsonObject)
                .filter(wait -> !JsonFields.text(wait, "kind").equals("sleep"))
                .findFirst();
        if (forAPerson.isPresent()) {
            answer(path, forAPerson.get());
        } else {
            Thread.sleep(WHILE_ASLEEP.toMillis());
        }
    }

    private void answer(String path, JsonObject wait) {
        var body = new JsonObject();
        body.add("answer", keyboard.answer(wait).orElseThrow(() -> leftWaiting(wait, "The input ended.")));
        try {
            api.post(path + "/waits/" + ApiClient.escape(JsonFields.text(wait, "id")), body);
        } catch (RequestRefused refusal) {
            // A wrong answer is asked for again, and one that came too late leaves the run to go on.
            if (refusal.status() != 400 && refusal.status() != 409) {
                throw leftWaiting(wait, refusal.getMessage());
            }
            output.remark(refusal.getMessage() + "\n");
        }
    }

    private static CommandFailed leftWaiting(JsonObject wait, String reason) {
        return new CommandFailed(
                CommandFailed.LEFT_WAITING, reason + " Run " + JsonFields.text(wait, "runId") + " is still waiting.", null);
    }
}
