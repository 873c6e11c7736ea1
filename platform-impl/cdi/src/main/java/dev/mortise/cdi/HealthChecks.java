package dev.mortise.cdi;

import dev.mortise.core.Engine;
import dev.mortise.core.store.StoreHealth;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;

/** The checks behind {@code /health}. Anybody can read them, so they give no detail of the store. */
@ApplicationScoped
class HealthChecks {
    @Produces
    @Readiness
    @ApplicationScoped
    HealthCheck ready(Platform platform) {
        return () -> response(platform.find(StoreHealth.class)
                .flatMap(StoreHealth::problem)
                .map(detail -> "The store is unavailable, as the log shows.")
                .or(() ->
                        platform.find(Engine.class).map(Engine::problem).orElse(Optional.of("The server is starting.")))
                .or(() -> platform.find(GuardProbe.class).flatMap(GuardProbe::problem)));
    }

    /** Down only for what a restart mends. A store or a module that is away leaves the server alive. */
    @Produces
    @Liveness
    @ApplicationScoped
    HealthCheck live() {
        return () ->
                response(Optional.ofNullable(ManagementFactory.getThreadMXBean().findDeadlockedThreads())
                        .map(threads -> threads.length + " threads are deadlocked."));
    }

    private static HealthCheckResponse response(Optional<String> problem) {
        var response = HealthCheckResponse.named("mortise").status(problem.isEmpty());
        problem.ifPresent(reason -> response.withData("reason", reason));
        return response.build();
    }
}
