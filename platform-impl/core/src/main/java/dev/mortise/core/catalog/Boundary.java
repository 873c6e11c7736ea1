package dev.mortise.core.catalog;

import java.util.concurrent.Callable;
import java.util.concurrent.Executors;

/** The way into one module's code: it sets up what that code expects, such as its class loader and a request context. */
public interface Boundary {
    /** For code that needs nothing set up. */
    Boundary OPEN = Callable::call;

    /** For code that needs only its context class loader. */
    static Boundary withLoader(ClassLoader loader) {
        return new Boundary() {
            @Override
            public <T> T enter(Callable<T> code) throws Exception {
                Thread thread = Thread.currentThread();
                ClassLoader before = thread.getContextClassLoader();
                thread.setContextClassLoader(loader);
                try {
                    return code.call();
                } finally {
                    thread.setContextClassLoader(before);
                }
            }
        };
    }

    <T> T enter(Callable<T> code) throws Exception;

    /** Runs code whose failure nobody waits for, and so leaves it to the thread's handler. */
    default void run(Runnable code) {
        try {
            enter(Executors.callable(code));
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
