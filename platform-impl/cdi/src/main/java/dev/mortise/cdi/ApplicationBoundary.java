package dev.mortise.cdi;

import dev.mortise.core.catalog.Boundary;
import jakarta.enterprise.concurrent.ContextService;
import jakarta.enterprise.context.control.RequestContextController;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.Callable;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/** Gives the platform's threads what the application's code expects: its class loader, its JNDI names and a request. */
final class ApplicationBoundary implements Boundary {
    private final Boundary container;
    private final BeanManager beans;
    private final Bean<?> controllers;
    private final Boundary loaderAlone =
            Boundary.withLoader(Thread.currentThread().getContextClassLoader());
    private volatile boolean starting = true;

    /** Captures the container's context from this thread. */
    @SuppressWarnings("BanJNDI") // The name is a constant of the Jakarta EE platform.
    ApplicationBoundary(BeanManager beans) {
        this.beans = beans;
        controllers = beans.resolve(beans.getBeans(RequestContextController.class));
        try {
            container = InitialContext.<ContextService>doLookup("java:comp/DefaultContextService")
                    .createContextualProxy(Boundary.OPEN, Boundary.class);
        } catch (NamingException e) {
            throw new IllegalStateException(
                    "The server has no java:comp/DefaultContextService. Enable its JNDI and Jakarta Concurrency.", e);
        }
    }

    /**
     * Says that the start waits for no other thread any more. Until then only the class loader is carried over, since
     * Liberty lets no thread into the container's context before the start has ended.
     */
    void started() {
        starting = false;
    }

    @Override
    public <T> T enter(Callable<T> code) throws Exception {
        try {
            return (starting ? loaderAlone : container).enter(() -> inRequest(code));
        } catch (InvocationTargetException e) {
            // WildFly's contextual proxy wraps whatever the code throws.
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof Exception thrown ? thrown : e;
        }
    }

    private <T> T inRequest(Callable<T> code) throws Exception {
        var request = (RequestContextController) beans.getReference(
                controllers, RequestContextController.class, beans.createCreationalContext(controllers));
        boolean activated = request.activate();
        try {
            return code.call();
        } finally {
            if (activated) {
                request.deactivate();
            }
        }
    }
}
