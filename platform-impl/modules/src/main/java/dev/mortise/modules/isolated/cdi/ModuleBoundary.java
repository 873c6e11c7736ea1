package dev.mortise.modules.isolated.cdi;

import dev.mortise.api.Failure;
import dev.mortise.core.catalog.Boundary;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.jboss.weld.context.RequestContext;

/** The boundary of one module. It counts the calls inside, so that the module is never stopped under one. */
final class ModuleBoundary implements Boundary {
    private static final int CLOSED = Integer.MIN_VALUE;

    private final String module;
    private final ClassLoader loader;
    private final AtomicInteger activeCalls = new AtomicInteger();
    private volatile List<RequestContext> requestContexts = List.of();
    private volatile Boundary inner = OPEN;

    ModuleBoundary(String module, ClassLoader loader) {
        this.module = module;
        this.loader = loader;
    }

    /** The module's own context, and those of the modules whose beans it injects. */
    void setRequestContexts(List<RequestContext> contexts) {
        requestContexts = contexts;
    }

    /** What else each call passes through. */
    void setInner(Boundary boundary) {
        inner = boundary;
    }

    List<RequestContext> requestContexts() {
        return requestContexts;
    }

    @Override
    public <T> T enter(Callable<T> code) throws Exception {
        if (activeCalls.getAndUpdate(count -> count < 0 ? count : count + 1) < 0) {
            throw Failure.retryable(Failure.UNAVAILABLE, "The module " + module + " has stopped.");
        }
        try {
            return runCallback(code);
        } finally {
            activeCalls.updateAndGet(count -> count < 0 ? count : count - 1);
        }
    }

    /** Runs what the module itself handed out. That is not counted: a background loop ends only when the module stops. */
    <T> T runCallback(Callable<T> code) throws Exception {
        return asModule(() -> inRequest(requestContexts, 0, () -> inner.enter(code)));
    }

    /** Runs code with the module's context class loader alone, even after {@link #close}. */
    <T> T asModule(Callable<T> code) throws Exception {
        return Boundary.withLoader(loader).enter(code);
    }

    boolean isIdle() {
        return activeCalls.get() <= 0;
    }

    void close() {
        activeCalls.set(CLOSED);
    }

    private static <T> T inRequest(List<RequestContext> contexts, int index, Callable<T> code) throws Exception {
        if (index == contexts.size()) {
            return code.call();
        }
        RequestContext context = contexts.get(index);
        if (context.isActive()) {
            return inRequest(contexts, index + 1, code);
        }
        context.activate();
        try {
            return inRequest(contexts, index + 1, code);
        } finally {
            context.invalidate();
            context.deactivate();
        }
    }
}
