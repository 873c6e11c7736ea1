package dev.mortise.core.dispatch.workflow;

import dev.mortise.api.Failure;
import dev.mortise.api.Run;
import dev.mortise.core.engine.Scheduler;
import dev.mortise.core.engine.Workings;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.frame.Step;
import dev.mortise.core.store.SessionId;
import dev.mortise.spi.Node;
import dev.mortise.spi.Plan;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Does what a distributed scheduler asks of this node. */
final class WorkflowNode implements Node {
    private static final Plan GONE = new Plan(Long.MAX_VALUE, true, List.of(), 0);

    private final Workings engine;
    private final Scheduler threads;
    private final Cluster cluster;

    /** An activity that is repeated while its attempt is still running here joins that one. */
    private final Map<List<String>, CompletableFuture<Plan>> underWay = new ConcurrentHashMap<>();

    WorkflowNode(Workings engine, Scheduler threads, Cluster cluster) {
        this.engine = engine;
        this.threads = threads;
        this.cluster = cluster;
    }

    @Override
    public CompletableFuture<Plan> plan(String runId) {
        return CompletableFuture.supplyAsync(
                () -> {
                    Plan plan = planAfter(runId, () -> engine.driver().settle(runId, engine.answers()::closeExpired));
                    engine.store().wakeUps().seen(runId, plan.seq());
                    return plan;
                },
                threads.executor());
    }

    @Override
    public CompletableFuture<Plan> perform(String runId, String step) {
        List<String> key = List.of(runId, step);
        var mine = new CompletableFuture<Plan>();
        CompletableFuture<Plan> earlier = underWay.putIfAbsent(key, mine);
        if (earlier != null) {
            return earlier.copy();
        }
        return mine.completeAsync(
                        () -> {
                            try {
                                return planAfter(runId, () -> attempt(runId, step));
                            } finally {
                                underWay.remove(key);
                            }
                        },
                        threads::submit)
                .copy();
    }

    /** Hands back what is still under way, so that another node need not wait for a timeout. */
    void abandon() {
        underWay.values()
                .forEach(plan ->
                        plan.completeExceptionally(Failure.retryable(Failure.UNAVAILABLE, "The server is stopping.")));
    }

    /** An attempt that came to nothing fails its activity, so that the workflow rests before the next. */
    private void attempt(String runId, String step) {
        engine.driver().take(runId, step);
        RunState after = engine.driver().state(runId);
        if (after.ending().isEmpty() && after.stepStates().progress(step).open()) {
            throw Failure.retryable(Failure.UNAVAILABLE, "The attempt was given up.");
        }
    }

    private Plan planAfter(String runId, Runnable work) {
        engine.gate().requireOpen();
        try {
            List<String> missing = engine.gate().missing(engine.driver().state(runId));
            if (!missing.isEmpty()) {
                cluster.fetch(missing);
            }
            work.run();
            return planOf(engine.driver().state(runId));
        } catch (Failure failure) {
            if (failure.isRetryable()) {
                throw failure;
            }
            engine.store()
                    .runs()
                    .find(runId)
                    .ifPresent(unreadable -> engine.turns().admit(SessionId.of(unreadable)));
            return GONE;
        }
    }

    /** The next run of the session is let in before the workflow hears of this one's end, so that no crash can skip it. */
    private Plan planOf(RunState state) {
        boolean ended = state.ending().isPresent();
        if (ended || state.status() == Run.Status.QUEUED) {
            engine.turns().admit(SessionId.of(state.run()));
        }
        long dueAt = state.waits().values().stream()
                .flatMap(wait -> wait.expiresAt().stream())
                .mapToLong(time -> time.toEpochMilli() + 1)
                .min()
                .orElse(0);
        return new Plan(
                state.seq(), ended, state.pending().stream().map(Step::id).toList(), dueAt);
    }
}
