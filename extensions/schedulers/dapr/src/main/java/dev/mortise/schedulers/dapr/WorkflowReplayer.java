package dev.mortise.schedulers.dapr;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.dapr.durabletask.DataConverter;
import io.dapr.durabletask.TaskOrchestrationExecutor;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.CompleteOrchestrationAction;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.HistoryEvent;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.OrchestrationStatus;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.OrchestratorAction;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.OrchestratorRequest;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.TaskFailureDetails;
import io.dapr.durabletask.orchestration.TaskOrchestrationFactories;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Runs one turn of a workflow: has the SDK replay its history and its new events, and says what it does next. */
final class WorkflowReplayer {
    private static final Logger LOG = Logger.getLogger(WorkflowReplayer.class.getName());

    /** The SDK splits a longer timer into several, so histories depend on this. */
    private static final Duration MAX_TIMER = Duration.ofDays(3);

    /** The sidecar takes no event for a workflow during its turn, so a turn is not delayed for longer. */
    private static final long MAX_DELAY_MILLIS = 1000;

    private final TaskOrchestrationExecutor executor;

    WorkflowReplayer(DataConverter json) {
        var workflows = new TaskOrchestrationFactories();
        workflows.addOrchestration(new DaprRunWorkflow.Factory());
        executor = new TaskOrchestrationExecutor(workflows, json, MAX_TIMER, LOG, null);
    }

    /** The SDK throws for an event that ends a workflow twice. The sidecar needs an answer all the same. */
    Collection<OrchestratorAction> nextActions(OrchestratorRequest turn) throws InterruptedException {
        awaitEarlyTimers(turn.getNewEventsList());
        try {
            return executor.execute(turn.getPastEventsList(), turn.getNewEventsList())
                    .getActions();
        } catch (RuntimeException e) {
            LOG.log(Level.WARNING, e, () -> "The workflow " + turn.getInstanceId() + " cannot be replayed, and fails");
            return List.of(OrchestratorAction.newBuilder()
                    .setCompleteOrchestration(CompleteOrchestrationAction.newBuilder()
                            .setOrchestrationStatus(OrchestrationStatus.ORCHESTRATION_STATUS_FAILED)
                            .setFailureDetails(TaskFailureDetails.newBuilder()
                                    .setErrorType(e.getClass().getName())))
                    .build());
        }
    }

    /**
     * Dapr cuts due times to whole seconds. A workflow that acted at once on an early timer would find nothing due, and set
     * one that fires at once, over and over. It cannot round its timers up instead: on replay the SDK would take the
     * recorded ones for unfinished.
     */
    private static void awaitEarlyTimers(List<HistoryEvent> events) throws InterruptedException {
        long dueAt = events.stream()
                .filter(HistoryEvent::hasTimerFired)
                .map(event -> event.getTimerFired().getFireAt())
                .mapToLong(time -> Instant.ofEpochSecond(time.getSeconds(), time.getNanos())
                        .toEpochMilli())
                .max()
                .orElse(0);
        MILLISECONDS.sleep(Math.min(MAX_DELAY_MILLIS, dueAt - System.currentTimeMillis()));
    }
}
