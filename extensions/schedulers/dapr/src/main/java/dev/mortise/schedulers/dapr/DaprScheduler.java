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
import io.dapr.durabletask.DurableTaskGrpcWorker;
import io.dapr.durabletask.DurableTaskGrpcWorkerBuilder;
import io.dapr.durabletask.OrchestrationMetadata;
import io.dapr.durabletask.implementation.protobuf.TaskHubSidecarServiceGrpc;
import io.dapr.utils.NetworkUtils;
import io.dapr.workflows.internal.ApiTokenClientInterceptor;
import io.grpc.ManagedChannel;
import io.grpc.StatusRuntimeException;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a Dapr workflow for each run. It uses the layer below the SDK's {@code WorkflowRuntime}, which is a static
 * singleton and takes a minute to close.
 */
@Singleton
@Named("dapr")
final class DaprScheduler implements DistributedScheduler {
    /** The SDK logs each activity. The reference keeps the level from being collected. */
    private static final Logger SDK_LOG = Logger.getLogger("io.dapr.durabletask");

    private volatile @Nullable Link link;

    private record Link(
            ManagedChannel channel,
            DurableTaskClient client,
            DurableTaskGrpcWorker worker,
            ExecutorService threads,
            int history) {}

    @Override
    public void start(Settings settings, Node node) {
        SDK_LOG.setLevel(Level.WARNING);
        Settings own = settings.under("mortise.dapr");
        Properties properties = properties(own);
        ManagedChannel channel =
                NetworkUtils.buildGrpcManagedChannel(properties, new ApiTokenClientInterceptor(properties));
        ExecutorService threads = Executors.newCachedThreadPool();
        DurableTaskGrpcWorker worker = new DurableTaskGrpcWorkerBuilder()
                .grpcChannel(channel)
                .withExecutorService(threads)
                .addOrchestration(new DaprRunWorkflow.Factory())
                .addActivity(new DaprActivity(DaprActivity.PLAN, ids -> node.plan(ids.runId())))
                .addActivity(new DaprActivity(DaprActivity.PERFORM, ids -> node.perform(ids.runId(), ids.step())))
                .build();
        link = new Link(
                channel,
                new DurableTaskGrpcClientBuilder().grpcChannel(channel).build(),
                worker,
                threads,
                WorkflowInput.historyIn(own));
        worker.start();
    }

    /** If the workflow starts or ends between the two calls, the second fails or is lost, and the wake-up is sent again. */
    @Override
    public void wake(String runId) {
        Link now = requireNonNull(link);
        String instance = "mortise-" + runId;
        OrchestrationMetadata known = now.client().getInstanceMetadata(instance, false);
        if (known != null && known.isInstanceFound() && !known.isCompleted()) {
            now.client().raiseEvent(instance, DaprRunWorkflow.WAKE_UP, true);
        } else {
            now.client().scheduleNewOrchestrationInstance(DaprRunWorkflow.NAME, new WorkflowInput(runId, now.history()), instance);
        }
    }

    @Override
    public Optional<String> problem() {
        ManagedChannel channel = requireNonNull(link).channel();
        try {
            var unused = TaskHubSidecarServiceGrpc.newBlockingStub(channel)
                    .withDeadlineAfter(5, TimeUnit.SECONDS)
                    .hello(Empty.getDefaultInstance());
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

    @Override
    public void stop() {
        Link now = requireNonNull(link);
        now.channel().shutdownNow();
        now.threads().shutdownNow();
        now.worker().close();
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
