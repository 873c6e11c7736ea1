package dev.mortise.core.threads;

import dev.mortise.api.Failure;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;

/** Runs work that no caller waits for. Work that the store fails is dropped, and recovery makes up for it. */
public final class BackgroundTasks {
    private static final Logger LOG = Logger.getLogger(BackgroundTasks.class.getName());
    private static final int AT_ONCE = 64;

    private final Executor executor;
    private final AtomicBoolean dropped = new AtomicBoolean();

    public BackgroundTasks(Executor executor) {
        this.executor = executor;
    }

    public void later(Runnable task) {
        executor.execute(() -> runQuietly(task));
    }

    /** Does them side by side, so that they share commits, and returns when all are done. */
    public <T> void each(List<T> items, Consumer<T> task) {
        var next = new AtomicInteger();
        Runnable worker = () -> {
            for (int i = next.getAndIncrement(); i < items.size(); i = next.getAndIncrement()) {
                T item = items.get(i);
                runQuietly(() -> task.accept(item));
            }
        };
        try {
            CompletableFuture.allOf(IntStream.range(0, Math.min(AT_ONCE, items.size()))
                            .mapToObj(n -> CompletableFuture.runAsync(worker, executor))
                            .toArray(CompletableFuture<?>[]::new))
                    .get();
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Runs it on this thread, and logs what it throws. */
    public void runQuietly(Runnable task) {
        try {
            task.run();
        } catch (Failure failure) {
            dropped.compareAndSet(false, failure.isRetryable());
            LOG.log(Level.FINE, "Background work was dropped", failure);
        } catch (RuntimeException e) {
            LOG.log(
                    Level.SEVERE,
                    "The engine's background work failed unexpectedly. Runs that it was for go on at the next start at the latest",
                    e);
        }
    }

    /** Whether any work that is worth another try has been dropped since this was last asked. */
    public boolean takeDroppedFlag() {
        return dropped.getAndSet(false);
    }
}
