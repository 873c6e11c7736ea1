package dev.mortise.schedulers.temporal;

import dev.mortise.schedulers.workflow.RunWorkflow;
import dev.mortise.schedulers.workflow.WorkflowInput;
import dev.mortise.schedulers.workflow.WorkflowOperations;
import dev.mortise.spi.Plan;
import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.workflow.Async;
import io.temporal.workflow.CompletablePromise;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The generic workflow, on Temporal's operations. */
public final class TemporalRunWorkflow implements TemporalWorkflow, WorkflowOperations<Promise<?>> {
    /** The node applies each step's timeout, and the workflow repeats what fails. */
    private final RunActivities activities = Workflow.newActivityStub(
            RunActivities.class,
            ActivityOptions.newBuilder()
                    .setStartToCloseTimeout(Duration.ofDays(365))
                    .setHeartbeatTimeout(HeartbeatingActivities.TIMEOUT)
                    .setRetryOptions(
                            RetryOptions.newBuilder().setMaximumAttempts(1).build())
                    .build());

    private CompletablePromise<Boolean> woken = Workflow.newPromise();
    private String runId = "";

    @Override
    public void run(WorkflowInput input) {
        runId = input.runId();
        if (!new RunWorkflow<>(this, input).run()) {
            Workflow.continueAsNew(input);
        }
    }

    @Override
    public void wake() {
        woken.complete(true);
    }

    @Override
    public Promise<?> plan() {
        return Async.function(activities::plan, runId);
    }

    @Override
    public Promise<?> perform(String step) {
        return Async.function(activities::perform, runId, step);
    }

    @Override
    public Promise<?> timer(Duration delay) {
        return Workflow.newTimer(delay);
    }

    /** Wake-ups that came before this call are one, since the plan that follows it covers them all. */
    @Override
    public Promise<?> wakeUp() {
        woken = Workflow.newPromise();
        return woken;
    }

    @Override
    public void awaitAny(List<Promise<?>> tasks) {
        Workflow.await(() -> tasks.stream().anyMatch(Promise::isCompleted));
    }

    @Override
    public boolean isDone(Promise<?> task) {
        return task.isCompleted();
    }

    @Override
    public Optional<Plan> result(Promise<?> activity) {
        return activity.getFailure() == null ? Optional.of((Plan) activity.get()) : Optional.empty();
    }

    @Override
    public long now() {
        return Workflow.currentTimeMillis();
    }
}
