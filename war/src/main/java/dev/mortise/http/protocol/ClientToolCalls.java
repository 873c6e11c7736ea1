package dev.mortise.http.protocol;

import static dev.mortise.http.output.JsonObjects.object;
import static java.util.Objects.requireNonNull;

import dev.mortise.api.Failure;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.ToolSpec;
import dev.mortise.api.Wait;
import dev.mortise.http.input.JsonFields;
import dev.mortise.http.problem.HttpProblem;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The tools that a front end runs itself: reads them from its request, and gives their results to the run that waits for them. */
public final class ClientToolCalls {
    private ClientToolCalls() {}

    /** @param function has a name, and may have a description and parameters */
    public static ToolSpec read(JsonFields function) {
        ToolSpec.Builder tool;
        try {
            tool = ToolSpec.named(function.text("name"));
        } catch (IllegalArgumentException e) {
            throw function.invalid("name", "is wrong: " + e.getMessage());
        }
        JsonObject schema = function.optionalObject("parameters")
                .filter(given -> !given.isEmpty())
                .orElse(object("type", "object", "properties", object()));
        return tool.description(function.optionalText("description").orElse(""))
                .schema(schema)
                .build();
    }

    /**
     * Answers the calls that the run waits for, and follows it from there. If it has had them all, the front end has lost an answer,
     * and hears it again.
     *
     * @param results by the ids of their waits, oldest first
     */
    public static CompletableFuture<Run> resume(
            Run run, Map<String, String> results, AgentAccess access, Consumer<RunEvent> listener) {
        List<String> open =
                run.waits().stream().map(Wait::id).filter(results::containsKey).toList();
        List<String> answered = open.isEmpty()
                ? results.keySet().stream().skip(results.size() - 1L).toList()
                : open;
        long before = access.seqBeforeAnswers(run.id(), answered);
        try {
            answered.forEach(waitId ->
                    access.runs().answer(run.id(), waitId, Json.createValue(requireNonNull(results.get(waitId)))));
        } catch (Failure failure) {
            throw failure.code().equals(Failure.CONFLICT) ? callExpired(failure.getMessage()) : failure;
        }
        return access.follow(run.id(), before, listener);
    }

    /** Cancels a run that waits for nothing but results which will not come, since the user has said something else. */
    public static boolean cancelIfAwaitingResults(Run run, AgentAccess access) {
        boolean abandoned = !run.waits().isEmpty()
                && RunOutcomes.clientToolCalls(run).size() == run.waits().size();
        if (abandoned) {
            access.runs().cancel(run.id());
        }
        return abandoned;
    }

    /** Starting afresh could repeat what the run has done, so that is left to the user. */
    public static HttpProblem callExpired(String why) {
        return new HttpProblem(
                400, "call_expired", "The run no longer takes this result. " + why + " Send a new message.");
    }
}
