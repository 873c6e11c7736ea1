package dev.mortise.schedulers.dapr;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.Empty;
import dev.mortise.api.Settings;
import dev.mortise.schedulers.workflow.WorkflowInput;
import dev.mortise.spi.DistributedScheduler;
import dev.mortise.spi.Node;
import io.dapr.config.Properties;
import io.dapr.config.Property;
import io.dapr.durabletask.DurableTaskClient;
import io.dapr.durabletask.DurableTaskGrpcClientBuilder;
import io.dapr.durabletask.NewOrchestrationInstanceOptions;
import io.dapr.durabletask.OrchestrationMetadata;
import io.dapr.durabletask.implementation.protobuf.TaskHubSidecarServiceGrpc;
import io.dapr.utils.NetworkUtils;
import io.dapr.workflows.internal.ApiTokenClientInterceptor;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.StatusRuntimeException;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Keeps a Dapr workflow for each run, and works for the sidecar. */
@Singleton
@Named("dapr")
final class DaprScheduler implements DistributedScheduler {
    /**
     * The SDK logs each turn here, and Liberty ignores a parent logger's level. The reference keeps the level from being
     * collected.
     */
    private static final Logger SDK_LOG = Logger.getLogger("io.dapr.durabletask.orchestration");

    private static final int DEADLINE_SECONDS = 5;

    /** No workflow has this id. The sidecar must read its state store to find that out. */
    private static final String PROBE_ID = "mortise-readiness-probe";

    private volatile @Nullable Started started;

    private record Started(ManagedChannel channel, DurableTaskClient client, DaprWorker worker, int history) {}

    /** Gives a deadline to every call but the stream of work. */
    private static final class DeadlineInterceptor implements ClientInterceptor {
        @Override
        public <Q, A> ClientCall<Q, A> interceptCall(MethodDescriptor<Q, A> method, CallOptions options, Channel next) {
            return next.newCall(
                    method,
                    method.getType().serverSendsOneMessage()
                            ? options.withDeadlineAfter(DEADLINE_SECONDS, TimeUnit.SECONDS)
                            : options);
        }
    }

    @Override
    public void start(Settings settings, Node node) {
        SDK_LOG.setLevel(Level.WARNING);
        Settings own = settings.under("mortise.dapr");
        int history = WorkflowInput.historyIn(own);
        Properties properties = properties(own);
        ManagedChannel channel = NetworkUtils.buildGrpcManagedChannel(
                properties, new ApiTokenClientInterceptor(properties), new DeadlineInterceptor());
        var worker = new DaprWorker(channel, node);
        started = new Started(
                channel, new DurableTaskGrpcClientBuilder().grpcChannel(channel).build(), worker, history);
        worker.start();
    }

    /** If the workflow starts or ends between the two calls, the second fails or is lost, and the wake-up is sent again. */
    @Override
    public void wake(String runId) {
        Started dapr = requireNonNull(started);
        String id = "mortise-" + runId;
        OrchestrationMetadata workflow = dapr.client().getInstanceMetadata(id, false);
        if (workflow != null && workflow.isInstanceFound() && !workflow.isCompleted()) {
            dapr.client().raiseEvent(id, DaprRunWorkflow.WAKE_UP, true);
        } else {
            // Without a start time, the call would block until a worker has run the first turn.
            dapr.client()
                    .scheduleNewOrchestrationInstance(
                            DaprRunWorkflow.NAME,
                            new NewOrchestrationInstanceOptions()
                                    .setInstanceId(id)
                                    .setInput(new WorkflowInput(runId, dapr.history()))
                                    .setStartTime(Instant.now()));
        }
    }

    @Override
    public Optional<String> problem() {
        Started dapr = requireNonNull(started);
        return sidecarProblem(dapr.channel()).or(() -> stateStoreProblem(dapr.client()));
    }

    /** Dapr gives the activities under way to another node, which waits for this node's attempts to end. */
    @Override
    public void drain() {
        requireNonNull(started).worker().stop();
    }

    @Override
    public void stop() {
        drain();
        requireNonNull(started).channel().shutdownNow();
    }

    private static Optional<String> sidecarProblem(ManagedChannel channel) {
        try {
            var unused = TaskHubSidecarServiceGrpc.newBlockingStub(channel).hello(Empty.getDefaultInstance());
            return Optional.empty();
        } catch (StatusRuntimeException e) {
            channel.resetConnectBackoff();
            return Optional.of(
                    switch (e.getStatus().getCode()) {
                        case UNAUTHENTICATED, PERMISSION_DENIED ->
                            "The Dapr sidecar refuses this node. Check mortise.dapr.api-key.";
                        default -> "The Dapr sidecar cannot be reached. Check that it runs, and mortise.dapr.address.";
                    });
        }
    }

    private static Optional<String> stateStoreProblem(DurableTaskClient client) {
        try {
            var unused = client.getInstanceMetadata(PROBE_ID, false);
            return Optional.empty();
        } catch (StatusRuntimeException e) {
            return Optional.of(
                    "The Dapr sidecar cannot read its workflows. Check its actor state store, and the sidecar's log.");
        }
    }

    /** What is not set here falls to the variables that the sidecar's injector sets, such as {@code DAPR_GRPC_PORT}. */
    private static Properties properties(Settings settings) {
        Map<Property<String>, String> given = new HashMap<>();
        settings.get("address").ifPresent(address -> given.put(Properties.GRPC_ENDPOINT, address));
        settings.get("api-key").ifPresent(key -> given.put(Properties.API_TOKEN, key));
        Map.of(
                        "tls.ca",
                        Properties.GRPC_TLS_CA_PATH,
                        "tls.certificate",
                        Properties.GRPC_TLS_CERT_PATH,
                        "tls.key",
                        Properties.GRPC_TLS_KEY_PATH)
                .forEach((key, property) -> settings.path(key).ifPresent(file -> given.put(property, file.toString())));
        return new Properties(given);
    }
}
