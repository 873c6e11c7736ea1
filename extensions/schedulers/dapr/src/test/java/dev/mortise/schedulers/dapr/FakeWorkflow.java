package dev.mortise.schedulers.dapr;

import com.google.protobuf.StringValue;
import com.google.protobuf.Timestamp;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.ActivityRequest;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.ActivityResponse;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.ExecutionStartedEvent;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.HistoryEvent;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.OrchestrationInstance;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.OrchestrationStatus;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.OrchestratorAction;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.OrchestratorRequest;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.OrchestratorStartedEvent;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.TaskCompletedEvent;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.TaskFailedEvent;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.TaskScheduledEvent;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.TimerCreatedEvent;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.WorkItem;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the {@link FakeSidecar} stores of one workflow, from its start until it ends or continues as new. */
final class FakeWorkflow {
    final String id;
    final String name;
    final List<HistoryEvent> history = new ArrayList<>();
    final List<HistoryEvent> inbox = new ArrayList<>();
    OrchestrationStatus status = OrchestrationStatus.ORCHESTRATION_STATUS_PENDING;

    /** As in Dapr, any activity's start sets it, and any result clears it. */
    boolean awaitsResult;

    /** The events of the turn that a worker has yet to answer. */
    private List<HistoryEvent> turn = List.of();

    FakeWorkflow(String id, String name, StringValue input) {
        this.id = id;
        this.name = name;
        inbox.add(event(-1)
                .setExecutionStarted(ExecutionStartedEvent.newBuilder()
                        .setName(name)
                        .setInput(input)
                        .setOrchestrationInstance(
                                OrchestrationInstance.newBuilder().setInstanceId(id)))
                .build());
    }

    boolean hasEnded() {
        return status != OrchestrationStatus.ORCHESTRATION_STATUS_PENDING
                && status != OrchestrationStatus.ORCHESTRATION_STATUS_RUNNING;
    }

    boolean needsTurn() {
        return !hasEnded() && !inbox.isEmpty() && turn.isEmpty();
    }

    WorkItem beginTurn() {
        HistoryEvent started = event(-1)
                .setOrchestratorStarted(OrchestratorStartedEvent.getDefaultInstance())
                .build();
        turn = Stream.concat(Stream.of(started), inbox.stream()).toList();
        inbox.clear();
        return WorkItem.newBuilder()
                .setOrchestratorRequest(OrchestratorRequest.newBuilder()
                        .setInstanceId(id)
                        .addAllPastEvents(history)
                        .addAllNewEvents(turn))
                .build();
    }

    void endTurn() {
        history.addAll(turn);
        turn = List.of();
        status = OrchestrationStatus.ORCHESTRATION_STATUS_RUNNING;
    }

    WorkItem scheduleActivity(OrchestratorAction action) {
        String activity = action.getScheduleTask().getName();
        StringValue input = action.getScheduleTask().getInput();
        awaitsResult = true;
        history.add(event(action.getId())
                .setTaskScheduled(
                        TaskScheduledEvent.newBuilder().setName(activity).setInput(input))
                .build());
        return WorkItem.newBuilder()
                .setActivityRequest(ActivityRequest.newBuilder()
                        .setName(activity)
                        .setInput(input)
                        .setTaskId(action.getId())
                        .setOrchestrationInstance(
                                OrchestrationInstance.newBuilder().setInstanceId(id)))
                .build();
    }

    void createTimer(OrchestratorAction action) {
        history.add(event(action.getId())
                .setTimerCreated(TimerCreatedEvent.newBuilder()
                        .setFireAt(action.getCreateTimer().getFireAt()))
                .build());
    }

    /** The first result with a task's number counts, even if an earlier workflow with this id started that task. */
    void addResult(ActivityResponse result) {
        int task = result.getTaskId();
        if (Stream.of(history, turn, inbox).flatMap(List::stream).anyMatch(event -> isResultOf(task, event))) {
            return;
        }
        awaitsResult = false;
        HistoryEvent.Builder event = event(-1);
        if (result.hasFailureDetails()) {
            event.setTaskFailed(TaskFailedEvent.newBuilder()
                    .setTaskScheduledId(task)
                    .setFailureDetails(result.getFailureDetails()));
        } else {
            event.setTaskCompleted(
                    TaskCompletedEvent.newBuilder().setTaskScheduledId(task).setResult(result.getResult()));
        }
        inbox.add(event.build());
    }

    static HistoryEvent.Builder event(int id) {
        Instant now = Instant.now();
        return HistoryEvent.newBuilder()
                .setEventId(id)
                .setTimestamp(
                        Timestamp.newBuilder().setSeconds(now.getEpochSecond()).setNanos(now.getNano()));
    }

    private static boolean isResultOf(int task, HistoryEvent event) {
        return (event.hasTaskCompleted() && event.getTaskCompleted().getTaskScheduledId() == task)
                || (event.hasTaskFailed() && event.getTaskFailed().getTaskScheduledId() == task);
    }
}
