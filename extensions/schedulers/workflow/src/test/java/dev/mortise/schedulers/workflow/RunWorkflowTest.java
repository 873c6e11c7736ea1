package dev.mortise.schedulers.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.spi.Plan;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class RunWorkflowTest {
    private static final Plan ENDED = new Plan(99, true, List.of(), 0);

    private final Queue<Map.Entry<String, Optional<Plan>>> completions = new ArrayDeque<>();
    private final List<String> started = new ArrayList<>();

    /** Each wait completes the task that the test names next. */
    private final WorkflowOperations<Task> engine = new WorkflowOperations<>() {
        @Override
        public Task plan() {
            return start("plan");
        }

        @Override
        public Task perform(String step) {
            return start(step);
        }

        @Override
        public Task timer(Duration delay) {
            return start("timer " + delay.toMillis());
        }

        @Override
        public Task wakeUp() {
            return new Task("wake", new CompletableFuture<>());
        }

        @Override
        public void awaitAny(List<Task> tasks) {
            var next = completions.remove();
            tasks.stream()
                    .filter(task -> task.name().equals(next.getKey()))
                    .findFirst()
                    .orElseThrow()
                    .result()
                    .complete(next.getValue());
        }

        @Override
        public boolean isDone(Task task) {
            return task.result().isDone();
        }

        @Override
        public Optional<Plan> result(Task activity) {
            return activity.result().join();
        }

        @Override
        public long now() {
            return 1000;
        }
    };

    record Task(String name, CompletableFuture<Optional<Plan>> result) {}

    @Test
    void aSlowBranchHoldsUpNoOtherAndAnOlderPlanIsIgnored() {
        then("plan", pending(1, "slow", "a", "b"));
        then("a", pending(3, "slow", "next"));
        then("b", pending(2, "slow", "a"));
        then("next", pending(4, "slow"));
        then("slow", ENDED);

        assertThat(drive(100)).isTrue();
        assertThat(started).containsExactly("plan", "slow", "a", "b", "next");
    }

    @Test
    void failuresAreFollowedByLongerBackoffsAndANewPlan() {
        then("plan", pending(1, "a"));
        then("a", null);
        then("timer 250", null);
        then("plan", pending(2, "a"));
        then("a", null);
        then("timer 500", null);
        then("plan", ENDED);

        assertThat(drive(100)).isTrue();
        assertThat(completions).isEmpty();
    }

    @Test
    void aWakeUpDuringAPlanAsksAgainAndADeadlineIsATimer() {
        then("wake", null);
        then("plan", pending(1));
        then("plan", new Plan(2, false, List.of(), 6000));
        then("timer 5000", null);
        then("plan", ENDED);

        assertThat(drive(100)).isTrue();
        assertThat(started).containsExactly("plan", "plan", "timer 5000", "plan");
    }

    @Test
    void aLongHistoryEndsOnlyWhenNoActivityIsUnderWay() {
        then("plan", pending(1, "slow", "a"));
        then("a", pending(2, "slow", "b"));
        then("b", pending(3, "slow", "c"));
        then("c", pending(4, "slow", "d"));
        then("slow", pending(5, "d"));

        assertThat(drive(2)).isFalse();
        assertThat(started).containsExactly("plan", "slow", "a", "b", "c");
    }

    private Task start(String name) {
        started.add(name);
        return new Task(name, new CompletableFuture<>());
    }

    private boolean drive(int history) {
        return new RunWorkflow<>(engine, new WorkflowInput("run", history)).run();
    }

    private void then(String task, Plan result) {
        completions.add(Map.entry(task, Optional.ofNullable(result)));
    }

    private static Plan pending(long seq, String... steps) {
        return new Plan(seq, false, List.of(steps), 0);
    }
}
