package dev.mortise.core.service.data;

import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import java.util.Optional;
import java.util.concurrent.Callable;

/** The run that this thread works for. It travels with the trace context, and so reaches work on the injected executor. */
public record CurrentRun(String id, Optional<String> tenant) {
    private static final ContextKey<CurrentRun> KEY = ContextKey.named("mortise-run");

    public static Optional<CurrentRun> get() {
        return Optional.ofNullable(Context.current().get(KEY));
    }

    public <T> Callable<T> around(Callable<T> work) {
        return () -> Context.current().with(KEY, this).wrap(work).call();
    }
}
