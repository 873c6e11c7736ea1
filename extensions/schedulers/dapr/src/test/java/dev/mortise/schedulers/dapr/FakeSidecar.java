package dev.mortise.schedulers.dapr;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.google.protobuf.Empty;
import com.google.protobuf.Timestamp;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.ActivityResponse;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.CompleteOrchestrationAction;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.CompleteTaskResponse;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.CreateInstanceRequest;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.CreateInstanceResponse;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.EventRaisedEvent;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.ExecutionStartedEvent;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.ExecutionTerminatedEvent;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.GetInstanceRequest;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.GetInstanceResponse;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.GetWorkItemsRequest;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.HistoryEvent;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.OrchestrationState;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.OrchestrationStatus;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.OrchestratorAction;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.OrchestratorResponse;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.RaiseEventRequest;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.RaiseEventResponse;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.TimerFiredEvent;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.WorkItem;
import io.dapr.durabletask.implementation.protobuf.TaskHubSidecarServiceGrpc;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * A double of the workflow service of Dapr's sidecars. It keeps these rules of daprd 1.17 and its engine, durabletask-go:
 *
 * <ul>
 *   <li>Each turn replays the whole history. A workflow ends only by an action, and is kept until it is purged.
 *   <li>A start blocks until the first turn, unless it names a time. An id can be used again once its workflow has ended
 *       and awaits no result. A refusal, here as for an event to a missing workflow, has the status UNKNOWN.
 *   <li>Work has no timeout. It is given out again when its stream ends, and activities also whenever a worker joins or
 *       leaves, though their first worker lives.
 *   <li>Timers' due times are cut to whole seconds.
 *   <li>{@code Hello} answers while the state store is away.
 * </ul>
 */
public final class FakeSidecar extends TaskHubSidecarServiceGrpc.TaskHubSidecarServiceImplBase
        implements AutoCloseable {
    public static final String TOKEN = "sidecar-token";

    private final Map<String, FakeWorkflow> workflows = new HashMap<>();
    private final Map<String, StreamObserver<CreateInstanceResponse>> blockedStarts = new HashMap<>();
    private final Deque<StreamObserver<WorkItem>> workers = new ArrayDeque<>();

    /** By a turn's workflow id, or that and an activity's number. */
    private final Map<String, WorkItem> unfinished = new LinkedHashMap<>();

    private final List<Delivery> deliveries = new ArrayList<>();
    private final List<String> failures = new ArrayList<>();
    private final ScheduledExecutorService timers = Executors.newSingleThreadScheduledExecutor();
    private final Server server;
    private volatile Set<String> unanswered = Set.of();
    private volatile boolean away;
    private boolean stateStoreAway;
    private Duration timersAhead = Duration.ZERO;

    private record Delivery(String key, StreamObserver<WorkItem> worker) {}

    public FakeSidecar() {
        server = assertDoesNotThrow(
                () -> NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                        .addService(this)
                        .intercept(new Admission())
                        .build()
                        .start());
    }

    private final class Admission implements ServerInterceptor {
        @Override
        public <Q, A> ServerCall.Listener<Q> interceptCall(
                ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
            if (away) {
                call.close(Status.UNAVAILABLE, new Metadata());
            } else if (!TOKEN.equals(
                    headers.get(Metadata.Key.of("dapr-api-token", Metadata.ASCII_STRING_MARSHALLER)))) {
                call.close(Status.UNAUTHENTICATED, new Metadata());
            } else if (!unanswered.contains(call.getMethodDescriptor().getBareMethodName())) {
                return next.startCall(call, headers);
            }
            return new ServerCall.Listener<>() {};
        }
    }

    public String address() {
        return "127.0.0.1:" + server.getPort();
    }

    /** As if the sidecar's process were down. */
    public synchronized void setAway(boolean away) {
        this.away = away;
        if (away) {
            workers.forEach(worker -> worker.onError(Status.UNAVAILABLE.asException()));
            workers.clear();
            deliveries.clear();
        }
    }

    public synchronized void setStateStoreAway(boolean away) {
        stateStoreAway = away;
        dispatch();
    }

    /** From now on, calls of these methods are never answered. */
    void hang(String... methods) {
        unanswered = Set.of(methods);
    }

    /** As if the clock of Dapr's scheduler service were ahead of the sidecar's. */
    synchronized void setTimersAhead(Duration ahead) {
        timersAhead = ahead;
    }

    /** Gives each running activity to one more worker, as Dapr may when pods come and go. */
    public synchronized void rebalance() {
        unfinished.forEach((key, item) -> {
            if (item.hasActivityRequest()) {
                deliver(key, item);
            }
        });
    }

    public synchronized int workers() {
        return workers.size();
    }

    /** How the workflows ended that neither completed nor continued as new. */
    public synchronized List<String> failures() {
        return List.copyOf(failures);
    }

    public synchronized boolean hasCompleted(String id) {
        return workflows.containsKey(id)
                && workflows.get(id).status == OrchestrationStatus.ORCHESTRATION_STATUS_COMPLETED;
    }

    /** Empty if there is no such workflow. */
    synchronized List<HistoryEvent> history(String id) {
        return workflows.containsKey(id) ? List.copyOf(workflows.get(id).history) : List.of();
    }

    /** Adds a running workflow that has no activity or timer under way. */
    synchronized void restore(String id, List<HistoryEvent> history) {
        ExecutionStartedEvent start = history.stream()
                .filter(HistoryEvent::hasExecutionStarted)
                .findFirst()
                .orElseThrow()
                .getExecutionStarted();
        var workflow = new FakeWorkflow(id, start.getName(), start.getInput());
        workflow.inbox.clear();
        workflow.history.addAll(history);
        workflow.status = OrchestrationStatus.ORCHESTRATION_STATUS_RUNNING;
        workflows.put(id, workflow);
    }

    void terminate(String id) {
        addEvent(id, FakeWorkflow.event(-1).setExecutionTerminated(ExecutionTerminatedEvent.getDefaultInstance()));
    }

    /** What a retention policy does in time. */
    synchronized void purge() {
        workflows.values().removeIf(FakeWorkflow::hasEnded);
    }

    @Override
    public void hello(Empty request, StreamObserver<Empty> caller) {
        answer(caller, request);
    }

    @Override
    public synchronized void startInstance(
            CreateInstanceRequest request, StreamObserver<CreateInstanceResponse> caller) {
        String id = request.getInstanceId();
        FakeWorkflow earlier = workflows.get(id);
        if (stateStoreAway || (earlier != null && (!earlier.hasEnded() || earlier.awaitsResult))) {
            refuse(caller, "The workflow cannot be created");
            return;
        }
        workflows.put(id, new FakeWorkflow(id, request.getName(), request.getInput()));
        if (request.hasScheduledStartTimestamp()) {
            answer(caller, CreateInstanceResponse.newBuilder().setInstanceId(id).build());
        } else {
            ((ServerCallStreamObserver<CreateInstanceResponse>) caller).setOnCancelHandler(() -> {});
            blockedStarts.put(id, caller);
        }
        dispatch();
    }

    @Override
    public synchronized void getInstance(GetInstanceRequest request, StreamObserver<GetInstanceResponse> caller) {
        FakeWorkflow found = workflows.get(request.getInstanceId());
        if (stateStoreAway) {
            refuse(caller, "The state store is away");
        } else if (found == null) {
            answer(caller, GetInstanceResponse.getDefaultInstance());
        } else {
            answer(
                    caller,
                    GetInstanceResponse.newBuilder()
                            .setExists(true)
                            .setOrchestrationState(OrchestrationState.newBuilder()
                                    .setInstanceId(found.id)
                                    .setName(found.name)
                                    .setOrchestrationStatus(found.status))
                            .build());
        }
    }

    @Override
    public synchronized void raiseEvent(RaiseEventRequest request, StreamObserver<RaiseEventResponse> caller) {
        if (stateStoreAway || !workflows.containsKey(request.getInstanceId())) {
            refuse(caller, "The workflow was not found");
            return;
        }
        addEvent(
                request.getInstanceId(),
                FakeWorkflow.event(-1)
                        .setEventRaised(EventRaisedEvent.newBuilder()
                                .setName(request.getName())
                                .setInput(request.getInput())));
        answer(caller, RaiseEventResponse.getDefaultInstance());
    }

    @Override
    public synchronized void getWorkItems(GetWorkItemsRequest request, StreamObserver<WorkItem> worker) {
        ((ServerCallStreamObserver<WorkItem>) worker).setOnCancelHandler(() -> remove(worker));
        workers.add(worker);
        rebalance();
        dispatch();
    }

    @Override
    public synchronized void completeActivityTask(
            ActivityResponse result, StreamObserver<CompleteTaskResponse> caller) {
        if (finish(result.getInstanceId() + "/" + result.getTaskId(), caller)
                && workflows.containsKey(result.getInstanceId())) {
            workflows.get(result.getInstanceId()).addResult(result);
            dispatch();
        }
    }

    @Override
    public synchronized void completeOrchestratorTask(
            OrchestratorResponse response, StreamObserver<CompleteTaskResponse> caller) {
        String id = response.getInstanceId();
        if (finish(id, caller)) {
            FakeWorkflow workflow = workflows.get(id);
            workflow.endTurn();
            response.getActionsList().forEach(action -> apply(action, workflow));
            if (blockedStarts.containsKey(id)) {
                answer(
                        blockedStarts.remove(id),
                        CreateInstanceResponse.newBuilder().setInstanceId(id).build());
            }
            dispatch();
        }
    }

    @Override
    public void close() {
        server.shutdownNow();
        timers.shutdownNow();
    }

    private void apply(OrchestratorAction action, FakeWorkflow workflow) {
        if (action.hasScheduleTask()) {
            unfinished.put(workflow.id + "/" + action.getId(), workflow.scheduleActivity(action));
        } else if (action.hasCreateTimer()) {
            workflow.createTimer(action);
            Timestamp dueAt = action.getCreateTimer().getFireAt();
            long delay = dueAt.getSeconds() * 1000 - timersAhead.toMillis() - System.currentTimeMillis();
            var unused = timers.schedule(() -> fire(workflow, action.getId(), dueAt), delay + 1, TimeUnit.MILLISECONDS);
        } else {
            end(workflow, action.getCompleteOrchestration());
        }
    }

    private void end(FakeWorkflow workflow, CompleteOrchestrationAction end) {
        workflow.status = end.getOrchestrationStatus();
        if (workflow.status == OrchestrationStatus.ORCHESTRATION_STATUS_CONTINUED_AS_NEW) {
            var next = new FakeWorkflow(workflow.id, workflow.name, end.getResult());
            next.inbox.addAll(workflow.inbox.stream()
                    .filter(event -> !event.hasTimerFired())
                    .toList());
            workflows.put(workflow.id, next);
        } else if (workflow.status != OrchestrationStatus.ORCHESTRATION_STATUS_COMPLETED) {
            failures.add(end.toString());
        }
    }

    /** A timer belongs to the history that set it. */
    private synchronized void fire(FakeWorkflow workflow, int timer, Timestamp dueAt) {
        workflow.inbox.add(FakeWorkflow.event(-1)
                .setTimerFired(TimerFiredEvent.newBuilder().setTimerId(timer).setFireAt(dueAt))
                .build());
        dispatch();
    }

    private synchronized void addEvent(String id, HistoryEvent.Builder event) {
        workflows.get(id).inbox.add(event.build());
        dispatch();
    }

    private void dispatch() {
        if (stateStoreAway || workers.isEmpty()) {
            return;
        }
        workflows.values().stream()
                .filter(FakeWorkflow::needsTurn)
                .forEach(workflow -> unfinished.put(workflow.id, workflow.beginTurn()));
        unfinished.forEach((key, item) -> {
            if (deliveries.stream().noneMatch(delivery -> delivery.key().equals(key))) {
                deliver(key, item);
            }
        });
    }

    /** To the worker whose turn it is, among those that do not have it. */
    private void deliver(String key, WorkItem item) {
        workers.stream()
                .filter(worker -> !deliveries.contains(new Delivery(key, worker)))
                .findFirst()
                .ifPresent(worker -> {
                    workers.remove(worker);
                    workers.addLast(worker);
                    deliveries.add(new Delivery(key, worker));
                    worker.onNext(item);
                });
    }

    /** Answers a worker's report, and says whether it was awaited. */
    private boolean finish(String key, StreamObserver<CompleteTaskResponse> caller) {
        if (!deliveries.removeIf(delivery -> delivery.key().equals(key))) {
            refuse(caller, "No such task is awaited");
            return false;
        }
        unfinished.remove(key);
        answer(caller, CompleteTaskResponse.getDefaultInstance());
        return true;
    }

    private synchronized void remove(StreamObserver<WorkItem> worker) {
        workers.remove(worker);
        deliveries.removeIf(delivery -> delivery.worker().equals(worker));
        rebalance();
        dispatch();
    }

    private static void refuse(StreamObserver<?> caller, String reason) {
        caller.onError(Status.UNKNOWN.withDescription(reason).asException());
    }

    private static <T> void answer(StreamObserver<T> caller, T response) {
        caller.onNext(response);
        caller.onCompleted();
    }
}
