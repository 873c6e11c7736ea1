package dev.mortise.core.schedule;

import dev.mortise.api.Failure;
import dev.mortise.api.Settings;
import dev.mortise.core.engine.Agenda;
import dev.mortise.core.engine.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Runs every step in this process. Its one timer follows the earliest deadline in the store, so runs that wait cost it
 * nothing. Its threads get the context class loader of the thread that makes it.
 */
public final class ThreadScheduler implements Scheduler {
    private static final Logger LOG = Logger.getLogger(ThreadScheduler.class.getName());
    private static final int PLATFORM_THREADS = 4096;

    /** About three times what a model call in flight holds, so that a full server still has room for large requests. */
    private static final long HEAP_A_STEP = 192 << 10;

    /** Bounds how late it notices that the clock was set, or that the store is back. */
    private static final Duration LONGEST_NAP = Duration.ofSeconds(1);

    private static final Duration SHORTEST_NAP = Duration.ofMillis(5);

    private final EngineThreads threads = new EngineThreads();
    private final BoundedExecutor attempts;
    private final Semaphore alarm = new Semaphore(0);
    private volatile Instant nextLook = Instant.MAX;
    private volatile boolean stopping;
    private @Nullable Thread timer;

    /** @throws IllegalArgumentException if {@code mortise.threads} is wrong */
    public ThreadScheduler(Settings settings) {
        long fitting = Math.min(
                Runtime.getRuntime().maxMemory() / HEAP_A_STEP,
                threads.areVirtual() ? Integer.MAX_VALUE : PLATFORM_THREADS);
        attempts = new BoundedExecutor(
                threads, settings.integer("mortise.threads", 1).orElse((int) fitting));
    }

    @Override
    public void start(Agenda agenda) {
        agenda.recover();
        timer = threads.platformThread(() -> keep(agenda));
        timer.setName("mortise-timer");
        timer.start();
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
    public void defer(Runnable resumption) {
        attempts.defer(resumption);
    }

    @Override
    public int backlog() {
        return attempts.backlog();
    }

    @Override
    public void wakeBy(Instant time) {
        if (time.isBefore(nextLook)) {
            alarm.release();
        }
    }

    @Override
    public Executor executor() {
        return threads;
    }

    @Override
    public void drain(Duration grace) {
        stopping = true;
        alarm.release();
        try {
            attempts.drain(grace);
            if (timer != null) {
                timer.join(LONGEST_NAP.toMillis());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void stop() {
        try {
            threads.stop();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void keep(Agenda agenda) {
        try {
            while (!stopping) {
                Duration nap =
                        Collections.max(List.of(SHORTEST_NAP, Collections.min(List.of(attend(agenda), LONGEST_NAP))));
                nextLook = Instant.now().plus(nap);
                if (alarm.tryAcquire(nap.toNanos(), TimeUnit.NANOSECONDS)) {
                    alarm.drainPermits();
                }
                nextLook = Instant.MAX;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static Duration attend(Agenda agenda) {
        try {
            return agenda.attend().orElse(LONGEST_NAP);
        } catch (RuntimeException e) {
            LOG.log(
                    e instanceof Failure ? Level.FINE : Level.SEVERE,
                    "The timer's work failed, and will be tried again",
                    e);
            return LONGEST_NAP;
        }
    }
}
