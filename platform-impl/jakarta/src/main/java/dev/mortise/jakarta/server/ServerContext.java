package dev.mortise.jakarta.server;

import dev.mortise.core.catalog.Boundary;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadFactory;

/**
 * Runs code as the server's own, although a module has called it. A new thread inherits its creator's context class loader and,
 * before Java 24, the protection domains on its stack. Either would keep that module loaded for as long as the thread lives.
 */
public final class ServerContext {
    private static final Boundary LOADER = Boundary.withLoader(ServerContext.class.getClassLoader());

    private ServerContext() {}

    @SuppressWarnings({"removal", "UnusedException"}) // Nothing else drops the inherited domains.
    public static <T> T call(Callable<T> code) throws Exception {
        try {
            return AccessController.doPrivileged((PrivilegedExceptionAction<T>) () -> LOADER.enter(code));
        } catch (PrivilegedActionException e) {
            throw e.getException();
        }
    }

    @SuppressWarnings("removal")
    public static ThreadFactory threads(String name) {
        return work -> AccessController.doPrivileged((PrivilegedAction<Thread>) () -> {
            var thread = new Thread(null, work, name, 0, false);
            thread.setDaemon(true);
            thread.setContextClassLoader(ServerContext.class.getClassLoader());
            return thread;
        });
    }
}
