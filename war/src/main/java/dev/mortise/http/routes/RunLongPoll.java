package dev.mortise.http.routes;

import dev.mortise.api.Failure;
import dev.mortise.api.Run;
import dev.mortise.api.Runs;
import dev.mortise.http.problem.HttpProblem;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Answers with a run once it has ended or waits, or time is up. No thread is held meanwhile. */
@Dependent
final class RunLongPoll {
    private final Executor executor;

    @Inject
    RunLongPoll(Executor executor) {
        this.executor = executor;
    }

    /** @param runs the caller's view */
    void answer(AsyncResponse response, Runs runs, Run run, Duration timeout, Function<Run, Response> reply) {
        if (timeout.isZero() || run.status().isSettled()) {
            response.resume(reply.apply(run));
            return;
        }
        // The engine settles a run on a thread that may block. The timer's must not, so its write moves to the
        // executor.
        var unused = settled(runs, run)
                .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionallyAsync(unsettled -> latest(runs, run), executor)
                .thenApply(reply)
                .exceptionally(failure -> HttpProblem.from(failure).toResponse())
                .thenAccept(response::resume);
    }

    private static CompletableFuture<Run> settled(Runs runs, Run run) {
        try {
            return runs.settled(run.id());
        } catch (Failure unavailable) {
            return CompletableFuture.failedFuture(unavailable);
        }
    }

    /** A stopping server or an absent store is no refusal here: a caller who tried again would start a second run. */
    private static Run latest(Runs runs, Run known) {
        try {
            return runs.find(known.id()).orElse(known);
        } catch (Failure unavailable) {
            return known;
        }
    }
}
