package dev.mortise.core.threads;

import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/**
 * Measures how long a new task waits for a processor. While that is short, more steps may run at once than run now. While no
 * task starts at all, code that computes has taken every carrier of virtual threads, and more are added.
 */
final class LagMonitor {
    static final Duration PERIOD = Duration.ofMillis(50);

    private static final long SHORT = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long STALL = TimeUnit.SECONDS.toNanos(2);
    private static final long CALM = TimeUnit.SECONDS.toNanos(30);
    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();
    private static final int GROWTH = 64 * PROCESSORS;
    private static final int MOST_ADDED_CARRIERS = 1024;

    private final ThreadSource threads;
    private final FairExecutor attempts;
    private volatile boolean probing;
    private volatile long lastTick = System.nanoTime();
    private volatile OptionalLong lastStall = OptionalLong.empty();

    // Only the timer's thread touches these.
    private long probedAt;
    private long startsAtLastTick;
    private long starvedAt;
    private int addedCarriers;

    LagMonitor(ThreadSource threads, FairExecutor attempts) {
        this.threads = threads;
        this.attempts = attempts;
        attempts.allow(GROWTH);
    }

    /** Called once in each {@link #PERIOD}, on a platform thread. */
    void tick() {
        long now = System.nanoTime();
        if (now - (probing ? probedAt : lastTick) > STALL) {
            lastStall = OptionalLong.of(now);
        }
        if (!probing) {
            probe(now);
        } else if (probing
                && now - probedAt > 2 * SHORT
                && now - lastTick < SHORT
                && threads.starts() == startsAtLastTick) {
            starvedAt = now;
            setAddedCarriers(Math.min(MOST_ADDED_CARRIERS, Math.max(PROCESSORS, 2 * addedCarriers)));
            probedAt = now;
        }
        if (addedCarriers > 0 && now - starvedAt > CALM) {
            setAddedCarriers(0);
        }
        startsAtLastTick = threads.starts();
        lastTick = now;
    }

    boolean stalledWithin(Duration time) {
        long now = System.nanoTime();
        return now - lastTick > STALL || lastStall.stream().anyMatch(stall -> now - stall <= time.toNanos());
    }

    /** Gives back the carriers, which the whole JVM shares. */
    void stop() {
        setAddedCarriers(0);
    }

    private void probe(long now) {
        probing = true;
        probedAt = now;
        threads.execute(() -> {
            if (System.nanoTime() - now < SHORT) {
                attempts.allow(attempts.running() + GROWTH);
            }
            probing = false;
        });
    }

    private synchronized void setAddedCarriers(int added) {
        int more = added - addedCarriers;
        if (threads.areVirtual() && more != 0) {
            Jvm.changeCarriers(now -> Math.max(1, now + more));
        }
        addedCarriers = added;
    }
}
