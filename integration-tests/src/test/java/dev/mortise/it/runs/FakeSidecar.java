package dev.mortise.it.runs;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.google.protobuf.Empty;
import com.google.protobuf.StringValue;
import com.google.protobuf.Timestamp;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.ActivityRequest;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.ActivityResponse;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.CompleteOrchestrationAction;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.CompleteTaskResponse;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.CreateInstanceRequest;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.CreateInstanceResponse;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.EventRaisedEvent;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.ExecutionStartedEvent;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.GetInstanceRequest;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.GetInstanceResponse;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.GetWorkItemsRequest;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.HistoryEvent;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.OrchestrationInstance;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.OrchestrationState;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.OrchestrationStatus;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.OrchestratorAction;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.OrchestratorRequest;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.OrchestratorResponse;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.OrchestratorStartedEvent;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.RaiseEventRequest;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.RaiseEventResponse;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.TaskCompletedEvent;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.TaskFailedEvent;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.TaskScheduledEvent;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.TimerCreatedEvent;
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
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * A double of the workflow service of Dapr's sidecar, after the behaviour of its engine, durabletask-go: each turn
 * replays the whole history, an active instance cannot be created again, continuing as new begins an empty history,
 * and the work of a stream that drops is given out again. All its state is under one lock.
 */
final class FakeSidecar extends TaskHubSidecarServiceGrpc.TaskHubSidecarServiceImplBase implements AutoCloseable {
    static final String TOKEN = "sidecar-token";

    private final Map<String, Instance> instances = new HashMap<>();
    private final Deque<StreamObserver<WorkItem>> workers = new ArrayDeque<>();
    private final Map<String, WorkItem> open = new LinkedHashMap<>();
    private final Map<String, StreamObserver<WorkItem>> holders = new HashMap<>();
    private final List<String> failures = new CopyOnWriteArrayList<>();
    private final ScheduledExecutorService timers = Executors.newSingleThreadScheduledExecutor();
    private final Server server;
    private volatile boolean away;

    private static final class Instance {
        final String id;
        final String name;
        final List<HistoryEvent> history = new ArrayList<>();
        final List<HistoryEvent> inbox = new ArrayList<>();
        OrchestrationStatus status = OrchestrationStatus.ORCHESTRATION_STATUS_RUNNING;

        Instance(String id, String name, StringValue input) {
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

        boolean isRunning() {
            return status == OrchestrationStatus.ORCHESTRATION_STATUS_RUNNING;
        }
    }

    FakeSidecar() {
        ServerInterceptor gate = new ServerInterceptor() {
            @Override
            public <Q, A> ServerCall.Listener<Q> interceptCall(
                    ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
                if (!away
                        && TOKEN.equals(
                                headers.get(Metadata.Key.of("dapr-api-token", Metadata.ASCII_STRING_MARSHALLER)))) {
                    return next.startCall(call, headers);
                }
                call.close(away ? Status.UNAVAILABLE : Status.UNAUTHENTICATED, new Metadata());
                return new ServerCall.Listener<>() {};
            }
        };
        server = assertDoesNotThrow(
                () -> NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                        .addService(this)
                        .intercept(gate)
                        .build()
                        .start());
    }

    String address() {
        return "127.0.0.1:" + server.getPort();
    }

    void setAway(boolean away) {
        this.away = away;
    }

    List<String> failures() {
        return failures;
    }

    @Override
    public void hello(Empty request, StreamObserver<Empty> caller) {
        answer(caller, request);
    }

    @Override
    public synchronized void startInstance(
            CreateInstanceRequest request, StreamObserver<CreateInstanceResponse> caller) {
        String id = request.getInstanceId();
        if (instances.containsKey(id) && instances.get(id).isRunning()) {
            caller.onError(Status.ALREADY_EXISTS.asException());
            return;
        }
        begin(new Instance(id, request.getName(), request.getInput()));
        answer(caller, CreateInstanceResponse.newBuilder().setInstanceId(id).build());
    }

    @Override
    public synchronized void getInstance(GetInstanceRequest request, StreamObserver<GetInstanceResponse> caller) {
        Instance found = instances.get(request.getInstanceId());
        answer(
                caller,
                found == null
                        ? GetInstanceResponse.getDefaultInstance()
                        : GetInstanceResponse.newBuilder()
                                .setExists(true)
                                .setOrchestrationState(OrchestrationState.newBuilder()
                                        .setInstanceId(found.id)
                                        .setName(found.name)
                                        .setOrchestrationStatus(found.status))
                                .build());
    }

    @Override
    public synchronized void raiseEvent(RaiseEventRequest request, StreamObserver<RaiseEventResponse> caller) {
        tell(
                instances.get(request.getInstanceId()),
                event(-1)
                        .setEventRaised(EventRaisedEvent.newBuilder()
                                .setName(request.getName())
                                .setInput(request.getInput())));
        answer(caller, RaiseEventResponse.getDefaultInstance());
    }

    @Override
    public synchronized void getWorkItems(GetWorkItemsRequest request, StreamObserver<WorkItem> worker) {
        ((ServerCallStreamObserver<WorkItem>) worker).setOnCancelHandler(() -> dropped(worker));
        workers.add(worker);
        dispatch();
    }

    @Override
    public synchronized void completeActivityTask(
            ActivityResponse response, StreamObserver<CompleteTaskResponse> caller) {
        if (close(response.getInstanceId() + "/" + response.getTaskId()) != null) {
            tell(
                    instances.get(response.getInstanceId()),
                    response.hasFailureDetails()
                            ? event(-1)
                                    .setTaskFailed(TaskFailedEvent.newBuilder()
                                            .setTaskScheduledId(response.getTaskId())
                                            .setFailureDetails(response.getFailureDetails()))
                            : event(-1)
                                    .setTaskCompleted(TaskCompletedEvent.newBuilder()
                                            .setTaskScheduledId(response.getTaskId())
                                            .setResult(response.getResult())));
        }
        answer(caller, CompleteTaskResponse.getDefaultInstance());
    }

    @Override
    public synchronized void completeOrchestratorTask(
            OrchestratorResponse response, StreamObserver<CompleteTaskResponse> caller) {
        WorkItem turn = close(response.getInstanceId());
        if (turn != null) {
            Instance instance = instances.get(response.getInstanceId());
            instance.history.addAll(turn.getOrchestratorRequest().getNewEventsList());
            response.getActionsList().forEach(action -> apply(action, instance));
            nextTurn(instance);
        }
        answer(caller, CompleteTaskResponse.getDefaultInstance());
    }

    @Override
    public void close() {
        server.shutdownNow();
        timers.shutdownNow();
    }

    private void apply(OrchestratorAction action, Instance instance) {
        int id = action.getId();
        if (action.hasScheduleTask()) {
            String name = action.getScheduleTask().getName();
            StringValue input = action.getScheduleTask().getInput();
            instance.history.add(event(id)
                    .setTaskScheduled(
                            TaskScheduledEvent.newBuilder().setName(name).setInput(input))
                    .build());
            open.put(
                    instance.id + "/" + id,
                    WorkItem.newBuilder()
                            .setActivityRequest(ActivityRequest.newBuilder()
                                    .setName(name)
                                    .setInput(input)
                                    .setTaskId(id)
                                    .setOrchestrationInstance(
                                            OrchestrationInstance.newBuilder().setInstanceId(instance.id)))
                            .build());
        } else if (action.hasCreateTimer()) {
            Timestamp at = action.getCreateTimer().getFireAt();
            instance.history.add(event(id)
                    .setTimerCreated(TimerCreatedEvent.newBuilder().setFireAt(at))
                    .build());
            var unused = timers.schedule(
                    () -> tell(
                            instance,
                            event(-1)
                                    .setTimerFired(TimerFiredEvent.newBuilder()
                                            .setTimerId(id)
                                            .setFireAt(at))),
                    Duration.between(Instant.now(), Instant.ofEpochSecond(at.getSeconds(), at.getNanos()))
                                    .toMillis()
                            + 1,
                    TimeUnit.MILLISECONDS);
        } else {
            CompleteOrchestrationAction end = action.getCompleteOrchestration();
            instance.status = end.getOrchestrationStatus();
            if (instance.status == OrchestrationStatus.ORCHESTRATION_STATUS_CONTINUED_AS_NEW) {
                begin(new Instance(instance.id, instance.name, end.getResult()));
            } else if (instance.status != OrchestrationStatus.ORCHESTRATION_STATUS_COMPLETED) {
                failures.add(end.toString());
            }
        }
    }

    private void begin(Instance instance) {
        instances.put(instance.id, instance);
        nextTurn(instance);
    }

    private synchronized void tell(Instance instance, HistoryEvent.Builder event) {
        instance.inbox.add(event.build());
        nextTurn(instance);
    }

    private void nextTurn(Instance instance) {
        if (instance.isRunning() && !instance.inbox.isEmpty() && !open.containsKey(instance.id)) {
            open.put(
                    instance.id,
                    WorkItem.newBuilder()
                            .setOrchestratorRequest(OrchestratorRequest.newBuilder()
                                    .setInstanceId(instance.id)
                                    .addAllPastEvents(instance.history)
                                    .addNewEvents(event(-1)
                                            .setOrchestratorStarted(OrchestratorStartedEvent.getDefaultInstance()))
                                    .addAllNewEvents(instance.inbox))
                            .build());
            instance.inbox.clear();
        }
        dispatch();
    }

    private void dispatch() {
        open.forEach((key, item) -> {
            if (!holders.containsKey(key) && !workers.isEmpty()) {
                workers.addLast(workers.removeFirst());
                holders.put(key, workers.getLast());
                workers.getLast().onNext(item);
            }
        });
    }

    private WorkItem close(String key) {
        holders.remove(key);
        return open.remove(key);
    }

    private synchronized void dropped(StreamObserver<WorkItem> worker) {
        workers.remove(worker);
        holders.values().removeIf(worker::equals);
        dispatch();
    }

    private static HistoryEvent.Builder event(int id) {
        Instant now = Instant.now();
        return HistoryEvent.newBuilder()
                .setEventId(id)
                .setTimestamp(
                        Timestamp.newBuilder().setSeconds(now.getEpochSecond()).setNanos(now.getNano()));
    }

    private static <T> void answer(StreamObserver<T> caller, T response) {
        caller.onNext(response);
        caller.onCompleted();
    }
}
