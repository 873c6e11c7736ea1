package dev.mortise.core.policy;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.Failure;
import io.smallrye.faulttolerance.api.Guard;
import io.smallrye.faulttolerance.api.RateLimitType;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.eclipse.microprofile.faulttolerance.exceptions.CircuitBreakerOpenException;
import org.eclipse.microprofile.faulttolerance.exceptions.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The retry, breakers, limits and timeout that all calls to one model or one tool share.
 *
 * <p>Each is a guard of its own, inside the one before. SmallRye can go on from a timeout on its timer's thread, and would
 * make the further tries there if the retry were in the same guard.
 */
public final class CallGuard {
    private static final Duration SHORTEST_SLEEP = Duration.ofSeconds(1);
    private static final Duration LONGEST_SLEEP = Duration.ofMinutes(5);

    private final RecentCalls recent = new RecentCalls();
    private final FaultClassifier faults;
    private final GuardEvents events;
    private final Guard retry;
    private final Breakers breakers;
    private final Guard limits;

    /** One try at a call. An interrupt means that the try is given up, and must end it at once. */
    public interface Try<T> {
        T run() throws CalleeException, InterruptedException;
    }

    CallGuard(GuardTarget target, GuardPolicy policy, GuardEvents events) {
        this.faults = new FaultClassifier(target, policy);
        this.events = events;
        this.retry = retryOf(target, policy.retry());
        this.breakers = new Breakers(faults, events);
        this.limits = limitsOf(target, policy);
    }

    /**
     * @param user the id of the user for whom the call is made
     * @param retrying hears, on this thread and before each further try, how the last one failed
     * @throws Failure once the guard has given up; it is retryable if calling later is safe and may help
     * @throws CancellationException if the thread was interrupted
     */
    public <T> T call(String user, Class<T> type, Try<T> attempt, Consumer<FailedTry> retrying) {
        var tries = new Tries<>(() -> breakers.call(user, type, () -> limited(type, attempt)), retrying);
        try {
            T result = retry.call(tries, type);
            recent.ended(tries.ended(false));
            return result;
        } catch (InterruptedException e) {
            throw new CancellationException("The call was given up");
        } catch (CircuitBreakerOpenException e) {
            throw givenUp(tries, requireNonNullElse(tries.firstFault, e));
        } catch (Exception e) {
            throw givenUp(tries, e);
        }
    }

    /** How long a run should sleep before it calls again, having failed for a while, or empty to give up. */
    public Optional<Duration> sleepAfter(Failure failure, Duration failingFor) {
        Duration left = faults.policy().retry().keepTrying().minus(failingFor);
        Duration asked = failure.retryAfter().orElse(Duration.ZERO);
        if (!failure.isRetryable() || left.compareTo(asked) <= 0) {
            return Optional.empty();
        }
        Duration doubling =
                Collections.min(List.of(Collections.max(List.of(failingFor, SHORTEST_SLEEP)), LONGEST_SLEEP, left));
        return Optional.of(Collections.max(List.of(doubling, asked)));
    }

    public GuardStatus status() {
        return new GuardStatus(faults.target(), faults.policy(), breakers.status(), recent.snapshot());
    }

    private Guard retryOf(GuardTarget target, GuardPolicy.Retry policy) {
        return Guard.create()
                .withDescription(target.toString())
                .withRetry()
                .maxRetries(policy.maxRetries())
                .delay(0, ChronoUnit.MILLIS)
                .jitter(0, ChronoUnit.MILLIS)
                .maxDuration(policy.maxDuration().toMillis(), ChronoUnit.MILLIS)
                .whenException(faults::isRetried)
                .withCustomBackoff()
                .strategy(() -> new Backoff(policy))
                .done()
                .done()
                .build();
    }

    private static Guard limitsOf(GuardTarget target, GuardPolicy policy) {
        Guard.Builder builder = Guard.create().withDescription(target.toString());
        if (!policy.timeout().isZero()) {
            builder.withTimeout()
                    .duration(Math.max(1, policy.timeout().toMillis()), ChronoUnit.MILLIS)
                    .done();
        }
        policy.maxConcurrent()
                .ifPresent(limit -> builder.withBulkhead().limit(limit).done());
        policy.rateLimit()
                .ifPresent(rate -> builder.withRateLimit()
                        .limit(rate.limit())
                        .window(rate.window().toMillis(), ChronoUnit.MILLIS)
                        .type(RateLimitType.ROLLING)
                        .done());
        return builder.build();
    }

    /** The timeout's interrupt can come just after the try has ended, and must not be taken for a cancel. */
    private <T> T limited(Class<T> type, Try<T> attempt) throws Exception {
        var givenUp = new AtomicBoolean();
        try {
            return limits.call(
                    () -> {
                        try {
                            return attempt.run();
                        } catch (InterruptedException e) {
                            givenUp.set(true);
                            throw e;
                        }
                    },
                    type);
        } catch (InterruptedException e) {
            throw givenUp.get() ? e : new TimeoutException(e);
        }
    }

    private Failure givenUp(Tries<?> tries, Throwable fault) {
        recent.failed(faults.failedTry(fault));
        recent.ended(tries.ended(true));
        return faults.describe(fault);
    }

    /** Keeps the first fault, which says more than the open breaker that ends the retries. */
    private final class Tries<T> implements Callable<T> {
        private final Callable<T> attempt;
        private final Consumer<FailedTry> retrying;
        private final long began = System.nanoTime();
        private @Nullable Throwable firstFault;
        private @Nullable Throwable lastFault;
        private int retries;

        Tries(Callable<T> attempt, Consumer<FailedTry> retrying) {
            this.attempt = attempt;
            this.retrying = retrying;
        }

        private void retried(FailedTry failedTry) {
            retries++;
            events.happened("retry", Map.of("error.type", failedTry.code(), "mortise.guard", failedTry.target()));
            recent.failed(failedTry);
            retrying.accept(failedTry);
        }

        GuardStatus.Call ended(boolean failed) {
            return new GuardStatus.Call(Duration.ofNanos(System.nanoTime() - began), retries, failed);
        }

        @Override
        public T call() throws Exception {
            if (lastFault != null) {
                retried(faults.failedTry(lastFault));
            }
            try {
                return attempt.call();
            } catch (Exception e) {
                lastFault = e;
                firstFault = firstFault == null && e instanceof CalleeException ? e : firstFault;
                throw e;
            }
        }
    }
}
