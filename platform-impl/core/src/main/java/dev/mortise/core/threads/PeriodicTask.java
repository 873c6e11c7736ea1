package dev.mortise.core.threads;

import dev.mortise.api.Failure;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Work that is done again and again. Each such task keeps its own time, so one that hangs holds up no other. */
public final class PeriodicTask {
    private static final Logger LOG = Logger.getLogger(PeriodicTask.class.getName());
    private static final Duration AFTER_A_FAILURE = Duration.ofSeconds(1);

    private final String name;
    private final EngineThreads threads;
    private final Supplier<Duration> work;
    private final ReentrantLock running = new ReentrantLock();
    private final AtomicReference<@Nullable NextRun> next = new AtomicReference<>();

    private record NextRun(long nanoTime) {}

    /**
     * @param name what it does, for the log
     * @param work is safe to repeat, and says how long to pause after it
     */
    public PeriodicTask(String name, EngineThreads threads, Supplier<Duration> work) {
        this.name = name;
        this.threads = threads;
        this.work = work;
    }

    public static PeriodicTask every(Duration period, String name, EngineThreads threads, Runnable work) {
        return new PeriodicTask(name, threads, () -> {
            work.run();
            return period;
        });
    }

    /** Sets the task going, or brings its next run forward. */
    public void runWithin(Duration delay) {
        var wanted = new NextRun(System.nanoTime() + delay.toNanos());
        if (wanted.equals(next.updateAndGet(
                planned -> planned == null || wanted.nanoTime() - planned.nanoTime() < 0 ? wanted : planned))) {
            threads.after(delay, () -> runIf(() -> next.compareAndSet(wanted, null)));
        }
    }

    /** Runs it on this thread, in place of its next run. */
    public void runNow() {
        runIf(() -> {
            next.set(null);
            return true;
        });
    }

    private void runIf(BooleanSupplier due) {
        running.lock();
        try {
            if (due.getAsBoolean()) {
                runWithin(runOnce());
            }
        } finally {
            running.unlock();
        }
    }

    private Duration runOnce() {
        try {
            return work.get();
        } catch (RuntimeException | Error e) {
            LOG.log(
                    e instanceof Failure ? Level.FINE : Level.SEVERE,
                    e,
                    () -> "The task '" + name + "' failed, and will be tried again");
            return AFTER_A_FAILURE;
        }
    }
}
