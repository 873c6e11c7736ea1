package dev.mortise.schedulers.dapr;

import dev.mortise.schedulers.workflow.RunWorkflow;
import dev.mortise.schedulers.workflow.WorkflowInput;
import dev.mortise.schedulers.workflow.WorkflowOperations;
import dev.mortise.spi.Plan;
import io.dapr.durabletask.Task;
import io.dapr.durabletask.TaskFailedException;
import io.dapr.durabletask.TaskOrchestration;
import io.dapr.durabletask.TaskOrchestrationContext;
import io.dapr.durabletask.orchestration.TaskOrchestrationFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The generic workflow, on Dapr's operations. The SDK suspends a workflow by throwing, so only its failures may be caught. */
final class DaprRunWorkflow implements WorkflowOperations<Task<?>> {
    // Histories record these names.
    static final String NAME = "MortiseRun";
    static final String PLAN = "MortisePlan";
    static final String PERFORM = "MortisePerform";
    static final String WAKE_UP = "wake";

    private final TaskOrchestrationContext context;
    private final WorkflowInput input;
    private final List<Task<?>> performed = new ArrayList<>();

    static final class Factory implements TaskOrchestrationFactory {
        @Override
        public String getName() {
            return NAME;
        }

        @Override
        public TaskOrchestration create() {
            return context -> new DaprRunWorkflow(context).run();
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

    private DaprRunWorkflow(TaskOrchestrationContext context) {
        this.context = context;
        input = context.getInput(WorkflowInput.class);
    }

    /**
     * A workflow that waits for an event does not complete by returning. This one first awaits its activities: a retry of
     * the run starts a workflow with the same id, to which Dapr would give their late results.
     */
    private void run() {
        if (new RunWorkflow<>(this, input).run()) {
            performed.forEach(activity -> awaitAny(List.of(activity)));
            context.complete(null);
        } else {
            context.continueAsNew(input, false);
        }
    }

    @Override
    public Task<?> plan() {
        return context.callActivity(PLAN, new ActivityInput(input.runId(), ""), Plan.class);
    }

    @Override
    public Task<?> perform(String step) {
        Task<?> activity = context.callActivity(PERFORM, new ActivityInput(input.runId(), step), Plan.class);
        performed.add(activity);
        return activity;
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
