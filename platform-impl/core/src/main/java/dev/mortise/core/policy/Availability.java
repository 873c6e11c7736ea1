package dev.mortise.core.policy;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Whether a model or a tool has been answering, as the runs that sleep on its outage need to know. */
public final class Availability {
    private static final int FIRST_BATCH = 4;
    private static final int LARGEST_BATCH = 512;
    private static final long LONGEST_BETWEEN_PROBES = TimeUnit.MINUTES.toNanos(1);

    private long shortestBetweenProbes = TimeUnit.SECONDS.toNanos(10);
    private long lastTry = System.nanoTime();
    private long lastSuccess = lastTry;
    private boolean up;
    private int batch;

    /** A probe that came sooner would only meet the open breaker. */
    synchronized void probeNoSoonerThan(Duration breakerDelay) {
        shortestBetweenProbes = TimeUnit.NANOSECONDS.convert(breakerDelay);
    }

    /** A call has been answered, by the callee or by its fallback. */
    public synchronized void succeeded() {
        up = true;
        lastTry = lastSuccess = System.nanoTime();
    }

    synchronized void failed() {
        up = false;
        batch = 0;
        lastTry = System.nanoTime();
    }

    /** Whether it has answered nobody for a while, so that a call's failure is not that call's own. */
    synchronized boolean isDown() {
        return !up && System.nanoTime() - lastSuccess >= shortestBetweenProbes;
    }

    /** Asked once a second while runs sleep. While it is down, one of them now and then finds out whether it still is. */
    synchronized int sleepersToWake() {
        if (up) {
            batch = Math.min(LARGEST_BATCH, Math.max(FIRST_BATCH, 2 * batch));
            return batch;
        }
        long now = System.nanoTime();
        if (now - lastTry
                < Math.max(shortestBetweenProbes, Math.min((now - lastSuccess) / 20, LONGEST_BETWEEN_PROBES))) {
            return 0;
        }
        lastTry = now;
        return 1;
    }
}
