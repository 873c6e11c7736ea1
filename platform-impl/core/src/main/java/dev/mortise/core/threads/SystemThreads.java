package dev.mortise.core.threads;

import dev.mortise.api.Settings;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The threads of a real server. They get the context class loader of the thread that makes it. */
public final class SystemThreads implements EngineThreads {
    private static final int PLATFORM_THREADS = 4096;

    /** About three times what a model call in flight holds, so that a full server still has room for large requests. */
    private static final long HEAP_PER_STEP = 192 << 10;

    private final ThreadSource threads = new ThreadSource();
    private final ScheduledExecutorService timer =
            new ScheduledThreadPoolExecutor(1, threads::platformThread, new ThreadPoolExecutor.DiscardPolicy());
    private final BoundedExecutor attempts;

    /** @throws IllegalArgumentException if {@code mortise.threads} is wrong */
    public SystemThreads(Settings settings) {
        long fitting = Math.min(
                Runtime.getRuntime().maxMemory() / HEAP_PER_STEP,
                threads.areVirtual() ? Integer.MAX_VALUE : PLATFORM_THREADS);
        attempts = new BoundedExecutor(
                threads, settings.integer("mortise.threads", 1).orElse((int) fitting));
    }

    @Override
    public void submit(Runnable attempt) {
        attempts.submit(attempt);
    }

    @Override
    public boolean isFull() {
        return attempts.isFull();
    }

    @Override
    public void defer(Runnable task) {
        attempts.defer(task);
    }

    @Override
    public int backlog() {
        return attempts.backlog();
    }

    @Override
    public Executor executor() {
        return threads;
    }

    @Override
    public void after(Duration delay, Runnable task) {
        var unused = timer.schedule(() -> threads.execute(task), delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    @Override
    public void drain(Duration grace) {
        try {
            attempts.drain(grace);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void stop() {
        timer.shutdownNow();
        try {
            threads.stop();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
