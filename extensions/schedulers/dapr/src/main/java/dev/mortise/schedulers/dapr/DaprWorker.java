package dev.mortise.schedulers.dapr;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.protobuf.StringValue;
import dev.mortise.spi.Node;
import dev.mortise.spi.Plan;
import io.dapr.durabletask.DataConverter;
import io.dapr.durabletask.JacksonDataConverter;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.ActivityRequest;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.ActivityResponse;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.GetWorkItemsRequest;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.OrchestratorRequest;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.OrchestratorResponse;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.TaskFailureDetails;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.WorkItem;
import io.dapr.durabletask.implementation.protobuf.TaskHubSidecarServiceGrpc;
import io.dapr.durabletask.implementation.protobuf.TaskHubSidecarServiceGrpc.TaskHubSidecarServiceBlockingStub;
import io.grpc.Channel;
import io.grpc.Context;
import io.grpc.Context.CancellableContext;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Takes work from the sidecar's stream, and reports the results. When a stream ends, the sidecar gives out again all
 * that it had sent on it. It knows a task by its number alone, so a result is reported only while its own stream lasts.
 *
 * <p>The SDK's worker cannot serve here: it cannot end its stream and go on running, and it drops a result that fails to
 * arrive, for which the sidecar then waits for ever.
 */
final class DaprWorker {
    private static final Logger LOG = Logger.getLogger(DaprWorker.class.getName());
    private static final long RECONNECT_MILLIS = 1000;

    /** It gives no cause, since only ids may enter the history. */
    private static final TaskFailureDetails UNAVAILABLE = TaskFailureDetails.newBuilder()
            .setErrorType("Unavailable")
            .setErrorMessage("The node cannot do this just now")
            .build();

    private final TaskHubSidecarServiceBlockingStub sidecar;
    private final Node node;
    private final DataConverter json = new JacksonDataConverter();
    private final WorkflowReplayer replayer = new WorkflowReplayer(json);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final CancellableContext allStreams = Context.ROOT.withCancellation();

    /** So that an outage is logged once. Only the receiving thread uses it. */
    private boolean failureLogged;

    DaprWorker(Channel channel, Node node) {
        sidecar = TaskHubSidecarServiceGrpc.newBlockingStub(channel);
        this.node = node;
    }

    void start() {
        threads.execute(this::receiveUntilStopped);
    }

    /** Ends the stream, which is the only way to refuse more work. What the node has begun goes on, unreported. */
    void stop() {
        allStreams.cancel(null);
        threads.shutdownNow();
    }

    private void receiveUntilStopped() {
        try {
            while (!allStreams.isCancelled()) {
                receive();
                MILLISECONDS.sleep(RECONNECT_MILLIS);
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private void receive() {
        try (CancellableContext stream = allStreams.withCancellation()) {
            stream.run(() -> sidecar.getWorkItems(GetWorkItemsRequest.getDefaultInstance())
                    .forEachRemaining(item -> dispatch(item, stream)));
        } catch (RuntimeException e) {
            if (!allStreams.isCancelled() && !failureLogged) {
                failureLogged = true;
                LOG.warning(() -> "This node gets no work from the Dapr sidecar, and keeps trying: " + e.getMessage());
            }
        }
    }

    private void dispatch(WorkItem item, CancellableContext stream) {
        failureLogged = false;
        if (item.hasOrchestratorRequest()) {
            threads.execute(() -> runTurn(item, stream));
        } else if (item.hasActivityRequest()) {
            var unused = CompletableFuture.completedFuture(item.getActivityRequest())
                    .thenComposeAsync(this::startActivity, threads)
                    .whenCompleteAsync((plan, failure) -> reportActivity(item, plan, stream), threads);
        }
    }

    private void runTurn(WorkItem item, CancellableContext stream) {
        OrchestratorRequest turn = item.getOrchestratorRequest();
        try {
            OrchestratorResponse response = OrchestratorResponse.newBuilder()
                    .setInstanceId(turn.getInstanceId())
                    .setCompletionToken(item.getCompletionToken())
                    .setCustomStatus(StringValue.getDefaultInstance())
                    .addAllActions(replayer.nextActions(turn))
                    .build();
            report(stream, () -> sidecar.completeOrchestratorTask(response));
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private CompletableFuture<Plan> startActivity(ActivityRequest activity) {
        ActivityInput input = json.deserialize(activity.getInput().getValue(), ActivityInput.class);
        return activity.getName().equals(DaprRunWorkflow.PLAN)
                ? node.plan(input.runId())
                : node.perform(input.runId(), input.step());
    }

    private void reportActivity(WorkItem item, @Nullable Plan plan, CancellableContext stream) {
        ActivityRequest activity = item.getActivityRequest();
        ActivityResponse.Builder response = ActivityResponse.newBuilder()
                .setInstanceId(activity.getOrchestrationInstance().getInstanceId())
                .setTaskId(activity.getTaskId())
                .setCompletionToken(item.getCompletionToken());
        if (plan == null) {
            response.setFailureDetails(UNAVAILABLE);
        } else {
            response.setResult(StringValue.of(json.serialize(plan)));
        }
        report(stream, () -> sidecar.completeActivityTask(response.build()));
    }

    /** A result that may not have arrived ends the stream, so that its work is given out again. */
    private static void report(CancellableContext stream, Runnable call) {
        try {
            stream.run(call);
        } catch (StatusRuntimeException e) {
            LOG.log(Level.FINE, "The Dapr sidecar did not take a result", e);
            boolean noLongerAwaited = e.getStatus().getCode() == Status.Code.UNKNOWN;
            if (!noLongerAwaited) {
                stream.cancel(e);
            }
        }
    }
}
