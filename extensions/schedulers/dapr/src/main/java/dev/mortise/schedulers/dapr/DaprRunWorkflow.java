package dev.mortise.schedulers.dapr;

import dev.mortise.schedulers.workflow.WorkflowInput;
import dev.mortise.schedulers.workflow.WorkflowOperations;
import dev.mortise.schedulers.workflow.RunWorkflow;
import dev.mortise.spi.Plan;
import io.dapr.durabletask.Task;
import io.dapr.durabletask.TaskFailedException;
import io.dapr.durabletask.TaskOrchestration;
import io.dapr.durabletask.TaskOrchestrationContext;
import io.dapr.durabletask.orchestration.TaskOrchestrationFactory;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The generic workflow, on Dapr's operations. The SDK suspends a workflow by throwing, so only its failures may be caught. */
record DaprRunWorkflow(TaskOrchestrationContext context, String runId) implements WorkflowOperations<Task<?>> {
    static final String NAME = "MortiseRun";
    static final String WAKE_UP = "wake";

    static final class Factory implements TaskOrchestrationFactory {
        @Override
        public String getName() {
            return NAME;
        }

        @Override
        public TaskOrchestration create() {
            return context -> {
                WorkflowInput input = context.getInput(WorkflowInput.class);
                if (!new RunWorkflow<>(new DaprRunWorkflow(context, input.runId()), input).run()) {
                    context.continueAsNew(input, false);
                }
            };
        }

        @Override
        public @Nullable String getVersionName() {
            return null;
        }

        @Override
        public Boolean isLatestVersion() {
            return false;
        }
    }

    @Override
    public Task<?> plan() {
        return context.callActivity(DaprActivity.PLAN, new DaprActivity.Ids(runId, ""), Plan.class);
    }

    @Override
    public Task<?> perform(String step) {
        return context.callActivity(DaprActivity.PERFORM, new DaprActivity.Ids(runId, step), Plan.class);
    }

    @Override
    public Task<?> timer(Duration delay) {
        return context.createTimer(delay);
    }

    @Override
    public Task<?> wakeUp() {
        return context.waitForExternalEvent(WAKE_UP);
    }

    @Override
    public void awaitAny(List<Task<?>> tasks) {
        try {
            context.anyOf(tasks).await();
        } catch (TaskFailedException failed) {
            // A task that has failed is done too.
        }
    }

    @Override
    public boolean isDone(Task<?> task) {
        return task.isDone();
    }

    @Override
    public Optional<Plan> result(Task<?> activity) {
        try {
            return activity.await() instanceof Plan plan ? Optional.of(plan) : Optional.empty();
        } catch (TaskFailedException failed) {
            return Optional.empty();
        }
    }

    @Override
    public long now() {
        return context.getCurrentInstant().toEpochMilli();
    }
}
