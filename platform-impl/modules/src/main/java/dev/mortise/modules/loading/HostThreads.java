package dev.mortise.modules.loading;

import java.time.Duration;
import java.util.stream.Stream;

/**
 * The host's own threads. A module starts and stops on a new one, so its thread locals go with that thread, and a
 * hanging module holds up no shutdown.
 */
public record HostThreads(ClassLoader context) {
    public Thread start(String name, Runnable work) {
        var thread = new Thread(null, work, "mortise-" + name, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(context);
        thread.start();
        return thread;
    }

    /** @return whether it ended in time */
    static boolean join(Thread thread, Duration timeout) {
        try {
            thread.join(Math.max(1, timeout.toMillis()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return !thread.isAlive();
    }

    /** The end of a sentence that says where outside the JDK a thread is, if anywhere. */
    static String position(Thread thread) {
        return Stream.of(thread.getStackTrace())
                .filter(frame -> frame.getModuleName() == null)
                .findFirst()
                .map(frame -> "; it is at " + frame.getClassName() + "." + frame.getMethodName() + ":"
                        + frame.getLineNumber())
                .orElse("");
    }
}
