package dev.mortise.core.policy;

import io.smallrye.faulttolerance.api.CustomBackoffStrategy;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The waits between one call's tries: doubling, with jitter, and never less than the callee asked for. */
final class Backoff implements CustomBackoffStrategy {
    private final GuardPolicy.Retry retry;
    private int waits;

    Backoff(GuardPolicy.Retry retry) {
        this.retry = retry;
    }

    @Override
    public long nextDelayInMillis(@Nullable Throwable fault) {
        double doubled = Math.scalb((double) retry.delay().toMillis(), waits++);
        double jittered = doubled
                + retry.jitter().toMillis() * ThreadLocalRandom.current().nextDouble(-1, 1);
        long own =
                (long) Math.max(0, Math.min(jittered, (double) retry.maxDelay().toMillis()));
        return fault == null
                ? own
                : Math.max(own, FaultClassifier.waitAskedBy(fault).toMillis());
    }
}
