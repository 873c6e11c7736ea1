package dev.mortise.schedulers.temporal;

import dev.mortise.api.Settings;
import io.grpc.netty.shaded.io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContext;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContextBuilder;
import io.temporal.serviceclient.RpcRetryOptions;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import javax.net.ssl.SSLException;

/** Reads how Temporal is reached. Nothing is connected to yet. */
final class TemporalConnection {
    /** Bounds each call but the long polls, and a wake-up's retries. The SDK's own would go on for a minute. */
    private static final Duration DEADLINE = Duration.ofSeconds(5);

    private TemporalConnection() {}

    static WorkflowServiceStubs open(Settings settings) {
        WorkflowServiceStubsOptions.Builder options = WorkflowServiceStubsOptions.newBuilder()
                .setTarget(settings.get("address").orElse("127.0.0.1:7233"))
                .setRpcTimeout(DEADLINE)
                .setRpcRetryOptions(
                        RpcRetryOptions.newBuilder().setExpiration(DEADLINE).validateBuildWithDefaults())
                .setConnectionBackoffResetFrequency(Duration.ofSeconds(2));
        Optional<String> apiKey = settings.get("api-key");
        apiKey.ifPresent(key -> options.addApiKey(() -> key));
        boolean tls = settings.flag("tls")
                .orElse(apiKey.isPresent() || !settings.under("tls").keys().isEmpty());
        if (tls) {
            options.setSslContext(tls(settings));
        } else {
            options.setEnableHttps(false);
        }
        return WorkflowServiceStubs.newServiceStubs(options.build());
    }

    private static SslContext tls(Settings settings) {
        Optional<File> certificate = settings.path("tls.certificate").map(Path::toFile);
        Optional<File> key = settings.path("tls.key").map(Path::toFile);
        if (certificate.isPresent() != key.isPresent()) {
            throw new IllegalArgumentException(settings.fullKey("tls.certificate") + " and .key must be set together");
        }
        try {
            SslContextBuilder context = GrpcSslContexts.forClient();
            settings.path("tls.ca").map(Path::toFile).ifPresent(context::trustManager);
            return certificate
                    .map(file -> context.keyManager(file, key.orElseThrow()))
                    .orElse(context)
                    .build();
        } catch (SSLException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    settings.fullKey("tls.*") + " must name PEM files, with the key in PKCS #8: " + e.getMessage(), e);
        }
    }
}
