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

    /** A request to a model is held in about five forms on its way, and large ones get a third of the heap. */
    private static final int HEAP_PER_LARGE_BYTE = 15;

    /** At most this many open files, and at most half, are left for all that is not a step's call. */
    private static final int SPARE_FILES = 2048;

    private final ThreadSource threads = new ThreadSource();
    private final ScheduledExecutorService timer =
            new ScheduledThreadPoolExecutor(1, threads::platformThread, new ThreadPoolExecutor.DiscardPolicy());
    private final FairExecutor attempts;

    /** Apart from the rest, since those may all be waiting for their children. */
    private final FairExecutor children;

    private final LagMonitor lag;

    /** @throws IllegalArgumentException if {@code mortise.threads} is wrong */
    public SystemThreads(Settings settings) {
        int width = settings.integer("mortise.threads", 1).orElseGet(this::stepsThatFit);
        long largeBytes = Runtime.getRuntime().maxMemory() / HEAP_PER_LARGE_BYTE;
        attempts = new FairExecutor(threads, width, largeBytes);
        children = new FairExecutor(threads, width, largeBytes / 2);
        lag = new LagMonitor(threads, attempts);
        var unused = timer.scheduleWithFixedDelay(lag::tick, 0, LagMonitor.PERIOD.toNanos(), TimeUnit.NANOSECONDS);
    }

    @Override
    public void submit(Demand demand, Runnable attempt) {
        executorFor(demand).submit(demand, attempt);
    }

    @Override
    public boolean hasRoom(Demand demand) {
        return executorFor(demand).hasRoom(demand);
    }

    @Override
    public void defer(Demand demand, Runnable task) {
        executorFor(demand).defer(demand, task);
    }

    @Override
    public int backlog() {
        return attempts.backlog() + children.backlog();
    }

    @Override
    public int backlogOf(String user) {
        return attempts.backlogOf(user) + children.backlogOf(user);
    }

    @Override
    public boolean stalledWithin(Duration time) {
        return lag.stalledWithin(time);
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
            long began = System.nanoTime();
            attempts.drain(grace);
            children.drain(grace.minusNanos(System.nanoTime() - began));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void stop() {
        timer.shutdownNow();
        lag.stop();
        try {
            threads.stop();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private int stepsThatFit() {
        long free = Jvm.freeFileDescriptors().orElse(Integer.MAX_VALUE);
        long byFiles = Math.max(1, free - Math.min(free / 2, SPARE_FILES));
        long byHeap = Runtime.getRuntime().maxMemory() / HEAP_PER_STEP;
        return (int) Math.min(Math.min(byFiles, byHeap), threads.areVirtual() ? Integer.MAX_VALUE : PLATFORM_THREADS);
    }

    private FairExecutor executorFor(Demand demand) {
        return demand.child() ? children : attempts;
    }
}
