package dev.mortise.core.engine;

import dev.mortise.api.Failure;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;

/** Work that no caller waits for. If the store fails it is dropped, since recovery follows when the store returns. */
public record BackgroundTasks(Executor executor) {
    private static final Logger LOG = Logger.getLogger(BackgroundTasks.class.getName());
    private static final int AT_ONCE = 64;

    public void later(Runnable chore) {
        executor.execute(() -> now(chore));
    }

    /** Does them side by side, so that they share commits, and returns when all are done. */
    public <T> void each(List<T> items, Consumer<T> chore) {
        var next = new AtomicInteger();
        Runnable worker = () -> {
            for (int i = next.getAndIncrement(); i < items.size(); i = next.getAndIncrement()) {
                T item = items.get(i);
                now(() -> chore.accept(item));
            }
        };
        CompletableFuture.allOf(IntStream.range(0, Math.min(AT_ONCE, items.size()))
                        .mapToObj(n -> CompletableFuture.runAsync(worker, executor))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }

    public void now(Runnable chore) {
        try {
            chore.run();
        } catch (RuntimeException e) {
            LOG.log(e instanceof Failure ? Level.FINE : Level.SEVERE, "Work on a run was dropped", e);
        }
    }
}
