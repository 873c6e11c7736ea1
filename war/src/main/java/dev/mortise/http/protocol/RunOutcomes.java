package dev.mortise.http.protocol;

import dev.mortise.api.Run;
import dev.mortise.api.Wait;
import java.util.List;
import java.util.Locale;

/** Says what a run has come to, for the protocols' clients. */
public final class RunOutcomes {
    private RunOutcomes() {}

    /** The waits that somebody can answer. */
    public static List<Wait> answerableWaits(Run run) {
        return run.status() == Run.Status.WAITING
                ? run.waits().stream()
                        .filter(wait -> !wait.kind().equals(Wait.SLEEP))
                        .toList()
                : List.of();
    }

    /** The tool calls that the client is to make itself. */
    public static List<Wait> clientToolCalls(Run run) {
        return answerableWaits(run).stream()
                .filter(wait -> wait.kind().equals(Wait.CALL))
                .toList();
    }

    /** Why a run that has ended or waits has no answer. */
    public static String whyNoAnswer(Run run) {
        return answerableWaits(run).stream()
                .findFirst()
                .map(wait -> "The run " + run.id()
                        + " has not finished. It waits for an answer in the console, or at /api/waits: "
                        + wait.prompt())
                .orElseGet(() -> "The run " + run.id() + " ended as " + statusName(run) + ". "
                        + run.error().map(Run.Problem::message).orElse(""));
    }

    public static String statusName(Run run) {
        return run.status().name().toLowerCase(Locale.ROOT);
    }

    /** Whether running it again could repeat something. */
    public static boolean hasStartedTools(Run run) {
        return run.usage().toolCalls() > 0;
    }
}
