package dev.mortise.http.routes;

import dev.mortise.api.Failure;
import dev.mortise.api.Run;
import dev.mortise.api.Runs;
import dev.mortise.http.limits.FairSemaphore.Permit;
import dev.mortise.http.output.JsonResponder;
import dev.mortise.http.output.JsonResponder.Caller;
import dev.mortise.http.stream.WaitingRequests;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;

/** Answers with a run once it has ended or waits, or time is up. No thread is held meanwhile. Past the limit it answers at once. */
@Dependent
final class RunLongPoll {
    private final Executor executor;
    private final WaitingRequests waiting;
    private final JsonResponder responder;

    @Inject
    RunLongPoll(Executor executor, WaitingRequests waiting, JsonResponder responder) {
        this.executor = executor;
        this.waiting = waiting;
        this.responder = responder;
    }

    /**
     * Answers with a run that the request has started or changed.
     *
     * @param runs the caller's view
     */
    void answer(Caller caller, Runs runs, Run run, Duration timeout, Function<Run, Response> reply) {
        if (!answerLater(caller, runs, run, timeout, reply)) {
            responder.reply(caller, () -> reply.apply(run));
        }
    }

    /** Answers with a run that the request only reads. */
    void read(Caller caller, Runs runs, Supplier<Run> find, Duration timeout, Function<Run, Response> reply) {
        responder.readOrDefer(
                caller,
                () -> Optional.of(find.get())
                        .filter(run -> !answerLater(caller, runs, run, timeout, reply))
                        .map(reply));
    }

    /** Says whether the caller waits. */
    private boolean answerLater(Caller caller, Runs runs, Run run, Duration timeout, Function<Run, Response> reply) {
        if (timeout.isZero() || run.status().isSettled()) {
            return false;
        }
        Optional<Permit> place = waiting.tryAdmit(caller.user(), caller.writer());
        if (place.isEmpty()) {
            return false;
        }
        // The engine settles a run on a thread that may block. The timer's must not, so its write moves to the
        // executor.
        var unused = settled(runs, run)
                .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((settled, unsettled) -> {
                    place.get().close();
                    if (unsettled == null) {
                        responder.reply(caller, () -> reply.apply(settled));
                    } else {
                        executor.execute(() -> responder.reply(caller, () -> reply.apply(latest(runs, run))));
                    }
                });
        return true;
    }

    private static CompletableFuture<Run> settled(Runs runs, Run run) {
        try {
            return runs.settled(run.id());
        } catch (RuntimeException unavailable) {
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
