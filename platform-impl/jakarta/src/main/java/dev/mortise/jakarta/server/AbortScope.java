package dev.mortise.jakarta.server;

import dev.mortise.api.StepContext;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * What one tool call has open, so that a timeout or a cancel can end it although the tool's thread hangs. The scope travels with the
 * trace context, and so reaches the work that the tool hands to the injected executor.
 */
public final class AbortScope {
    private static final Logger LOG = Logger.getLogger(AbortScope.class.getName());
    private static final ContextKey<AbortScope> KEY = ContextKey.named("mortise-abort-scope");

    private final Set<Runnable> actions = ConcurrentHashMap.newKeySet();
    private volatile boolean aborted;

    private final @Nullable StepContext step;

    private AbortScope(@Nullable StepContext step) {
        this.step = step;
    }

    public static <T> T during(StepContext step, Callable<T> call) throws Exception {
        var scope = new AbortScope(step);
        step.onAbort(scope::abort);
        return Context.current().with(KEY, scope).wrap(call).call();
    }

    /** Outside a tool call, it is a scope that is never aborted. */
    public static AbortScope current() {
        AbortScope scope = Context.current().get(KEY);
        return scope != null ? scope : new AbortScope(null);
    }

    /** Empty outside a tool call. */
    public Optional<StepContext> step() {
        return Optional.ofNullable(step);
    }

    /** @return false if the call has been given up already, so that the work must not begin */
    public synchronized boolean add(Runnable action) {
        return !aborted && actions.add(action);
    }

    public void remove(Runnable action) {
        actions.remove(action);
    }

    private void abort() {
        synchronized (this) {
            aborted = true;
        }
        for (Runnable action : actions) {
            try {
                action.run();
            } catch (RuntimeException e) {
                LOG.log(Level.WARNING, "A call that was given up could not be stopped", e);
            }
        }
    }
}
