package dev.mortise.cdi;

import dev.mortise.core.Engine;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import org.jspecify.annotations.Nullable;

/**
 * Stops the engine as soon as the JVM begins to exit. A server first waits for its open requests and only then stops
 * the application, while those requests wait for runs until the engine stops.
 */
@ApplicationScoped
class EngineShutdownHook {
    private @Nullable Thread hook;

    void install(@Observes Startup started, Platform platform) {
        hook = new Thread(platform.part(Engine.class)::stop, "mortise-stop");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** After an undeploy, the hook would keep the application's classes loaded. */
    @PreDestroy
    void remove() {
        try {
            if (hook != null) {
                Runtime.getRuntime().removeShutdownHook(hook);
            }
        } catch (IllegalStateException exiting) {
            // The hook is running, or has run.
        }
    }
}
