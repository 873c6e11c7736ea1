package dev.mortise.schedulers.dapr;

import dev.mortise.spi.Node;
import dev.mortise.spi.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** One run's journal, and nodes that answer from it. A step lasts until the test ends it. */
final class FakeRun {
    private final List<String> calls = new ArrayList<>();
    private final Map<String, CompletableFuture<Void>> attempts = new HashMap<>();

    /** It is later than the plans in the recorded histories. */
    private Plan plan = new Plan(100, false, List.of(), 0);

    /** Its calls are recorded as "NAME plan" and "NAME STEP". */
    Node node(String name) {
        return new Node() {
            @Override
            public CompletableFuture<Plan> plan(String runId) {
                record(name + " plan");
                return CompletableFuture.completedFuture(currentPlan());
            }

            @Override
            public CompletableFuture<Plan> perform(String runId, String step) {
                CompletableFuture<Void> attempt = attempt(step);
                record(name + " " + step);
                return attempt.thenApply(done -> currentPlan());
            }
        };
    }

    synchronized List<String> calls() {
        return List.copyOf(calls);
    }

    synchronized void setPending(String... steps) {
        plan = new Plan(plan.seq() + 1, false, List.of(steps), 0);
    }

    /** The run ends when it is first planned at or after this time. */
    synchronized void sleepUntil(long dueAt) {
        plan = new Plan(plan.seq() + 1, false, List.of(), dueAt);
    }

    synchronized void end() {
        plan = new Plan(plan.seq() + 1, true, List.of(), 0);
    }

    void finish(String step) {
        attempt(step).complete(null);
    }

    /** Ends the attempt under way. The step can be tried again. */
    synchronized void fail(String step) {
        attempts.remove(step).completeExceptionally(new IllegalStateException("Private words"));
    }

    private synchronized void record(String call) {
        calls.add(call);
    }

    private synchronized CompletableFuture<Void> attempt(String step) {
        return attempts.computeIfAbsent(step, unused -> new CompletableFuture<>());
    }

    private synchronized Plan currentPlan() {
        if (plan.dueAt() != 0 && plan.dueAt() <= System.currentTimeMillis()) {
            end();
        }
        return plan;
    }
}
