package dev.mortise.http.stream;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The periodic tasks of all open streams, which share one timer and so must not block. */
final class Heartbeat {
    static final int PERIOD_SECONDS = 2;

    private static final Logger LOG = Logger.getLogger(Heartbeat.class.getName());

    private final Set<Runnable> tasks = ConcurrentHashMap.newKeySet();

    void add(Runnable task, CompletableFuture<?> until) {
        tasks.add(task);
        var unused = until.thenRun(() -> tasks.remove(task));
    }

    void beat() {
        for (Runnable task : tasks) {
            try {
                task.run();
            } catch (RuntimeException e) {
                LOG.log(Level.WARNING, "A stream's periodic task failed: " + e, e);
            }
        }
    }
}
