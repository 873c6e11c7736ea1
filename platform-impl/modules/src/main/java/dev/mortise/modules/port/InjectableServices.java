package dev.mortise.modules.port;

import dev.mortise.api.Runs;
import dev.mortise.api.Settings;
import dev.mortise.api.Storage;
import io.opentelemetry.api.trace.Tracer;
import java.util.concurrent.Executor;
import java.util.function.Function;

/**
 * What the server offers to one module's beans.
 *
 * @param jndi looks up a JNDI name as the application would, or throws {@link UnusableModule}
 */
public record InjectableServices(
        Settings settings,
        Runs runs,
        Storage storage,
        Tracer tracer,
        Executor executor,
        Function<String, Object> jndi) {}
