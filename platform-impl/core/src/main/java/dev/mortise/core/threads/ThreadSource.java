package dev.mortise.core.threads;

import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Threads that start at once: virtual ones where the JDK has them, and else a pool that grows on demand. */
final class ThreadSource implements Executor {
    private static final Logger LOG = Logger.getLogger(ThreadSource.class.getName());

    private final @Nullable ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private final AtomicInteger count = new AtomicInteger();
    private final LongAdder starts = new LongAdder();
    private final Optional<ThreadFactory> virtual = virtualFactory();
    private final ExecutorService service =
            virtual.map(this::threadPerTask).orElseGet(() -> Executors.newCachedThreadPool(this::platformThread));

    /** How many tasks have begun. */
    long starts() {
        return starts.sum();
    }

    boolean areVirtual() {
        return virtual.isPresent();
    }

    /** After {@link #stop} a task is dropped, like all other work that the next start finds in the journal. */
    @Override
    public void execute(Runnable task) {
        try {
            service.execute(() -> {
                starts.increment();
                task.run();
            });
        } catch (RejectedExecutionException stopped) {
            LOG.log(Level.FINE, "A task came after the stop", stopped);
        }
    }

    /** A thread inherits nothing from the one that makes it, which may be deep in a module that must be unloadable. */
    Thread platformThread(Runnable task) {
        var thread = new Thread(null, task, "mortise-" + count.incrementAndGet(), 0, false);
        thread.setDaemon(true);
        return withLoader(thread);
    }

    /** Gives the tasks under way a moment, since they may be closing connections, and then interrupts them. */
    void stop() throws InterruptedException {
        service.shutdown();
        if (!service.awaitTermination(1, TimeUnit.SECONDS)) {
            service.shutdownNow();
        }
    }

    private Thread withLoader(Thread thread) {
        thread.setContextClassLoader(loader);
        return thread;
    }

    private ExecutorService threadPerTask(ThreadFactory factory) {
        ThreadFactory ours = task -> withLoader(factory.newThread(task));
        try {
            return (ExecutorService) Executors.class
                    .getMethod("newThreadPerTaskExecutor", ThreadFactory.class)
                    .invoke(null, ours);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This JDK has virtual threads but no executor for them", e);
        }
    }

    /** By reflection, because the code is compiled for Java 17. */
    private static Optional<ThreadFactory> virtualFactory() {
        if (Runtime.version().feature() < 21) {
            return Optional.empty();
        } else if (Runtime.version().feature() < 24) {
            // No carrier can be added later, so there must be enough for the tools that compute. It is read at the
            // first virtual thread.
            System.getProperties()
                    .putIfAbsent(
                            "jdk.virtualThreadScheduler.parallelism",
                            Integer.toString(8 * Runtime.getRuntime().availableProcessors()));
        }
        try {
            Class<?> type = Class.forName("java.lang.Thread$Builder");
            Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
            type.getMethod("name", String.class).invoke(builder, "mortise");
            type.getMethod("inheritInheritableThreadLocals", boolean.class).invoke(builder, false);
            return Optional.of((ThreadFactory) type.getMethod("factory").invoke(builder));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This JDK should have virtual threads", e);
        }
    }
}
