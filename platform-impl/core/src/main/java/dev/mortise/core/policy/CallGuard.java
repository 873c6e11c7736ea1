package dev.mortise.core.policy;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.Failure;
import dev.mortise.core.policy.queue.CallQueue;
import dev.mortise.core.policy.queue.Limit;
import dev.mortise.core.policy.queue.QueueTimeout;
import io.smallrye.faulttolerance.api.Guard;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.eclipse.microprofile.faulttolerance.exceptions.CircuitBreakerOpenException;
import org.eclipse.microprofile.faulttolerance.exceptions.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The retry, queue, breakers and timeout that all calls to one model or one tool share.
 *
 * <p>Each is a guard of its own, inside the one before. SmallRye can go on from a timeout on its timer's thread, and would
 * make the further tries there if the retry were in the same guard.
 */
public final class CallGuard {
    private static final Duration SHORTEST_SLEEP = Duration.ofSeconds(1);
    private static final Duration LONGEST_SLEEP = Duration.ofMinutes(5);

    /** How often a call is tried again, at no cost to its retries, because this server was overloaded. */
    private static final int EXCUSED_TRIES = 10;

    private final RecentCalls recent = new RecentCalls();
    private final FaultClassifier faults;
    private final GuardEvents events;
    private final Availability availability;
    private final Predicate<Duration> stalledWithin;
    private final Guard retry;
    private final CallQueue queue;
    private final Breakers breakers;
    private final Guard timeout;

    /** One try at a call. An interrupt means that the try is given up, and must end it at once. */
    public interface Try<T> {
        T run() throws CalleeException, InterruptedException;
    }

    CallGuard(
            FaultClassifier faults, GuardEvents events, Availability availability, Predicate<Duration> stalledWithin) {
        this.faults = faults;
        this.events = events;
        this.availability = availability;
        this.stalledWithin = stalledWithin;
        retry = retryOf(faults);
        queue = new CallQueue(faults.policy().queueLimits(faults.target()));
        breakers = new Breakers(faults, events);
        timeout = timeoutOf(faults.target(), faults.policy().timeout());
        availability.probeNoSoonerThan(faults.policy().breaker().delay());
    }

    /**
     * @param user the id of the user for whom the call is made
     * @throws Failure once the guard has given up; it is retryable if calling later is safe and may help
     * @throws CancellationException if the thread was interrupted
     */
    public <T> T call(String user, Class<T> type, Try<T> attempt, CallListener listener) {
        var tries = new Tries<>(user, () -> breakers.call(user, type, () -> observed(type, attempt)), listener);
        try {
            T result = retry.call(tries, type);
            recent.ended(tries.ended(false));
            return result;
        } catch (InterruptedException | CancellationException e) {
            throw new CancellationException("The call was given up");
        } catch (CircuitBreakerOpenException e) {
            throw givenUp(tries, requireNonNullElse(tries.firstFault, e));
        } catch (QueueTimeout e) {
            throw givenUp(tries, e.limit() == Limit.PROVIDER ? requireNonNullElse(tries.lastRefusal, e) : e);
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

    /** The name for {@link Guards#sleepersToWake}, if such a sleep is for an outage and should end with it. */
    public Optional<String> outageBehind(Failure failure) {
        boolean askedForLong = failure.retryAfter()
                        .orElse(Duration.ZERO)
                        .compareTo(faults.policy().breaker().delay())
                > 0;
        return Optional.of(faults.target().toString()).filter(name -> !askedForLong && availability.isDown());
    }

    /** What the model is told of an exception that the callee threw. */
    public Failure describe(Exception thrown) {
        return faults.describe(new CalleeException(thrown));
    }

    /** Whether it has a bulkhead or a rate limit. */
    public boolean mayQueue() {
        return faults.policy().maxConcurrent().isPresent()
                || faults.policy().rateLimit().isPresent();
    }

    public Availability availability() {
        return availability;
    }

    public CallQueue queue() {
        return queue;
    }

    public GuardStatus status() {
        return new GuardStatus(faults.target(), faults.policy(), breakers.status(), queue.status(), recent.snapshot());
    }

    private static Guard retryOf(FaultClassifier faults) {
        GuardPolicy.Retry policy = faults.policy().retry();
        return Guard.create()
                .withDescription(faults.target().toString())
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

    private static Guard timeoutOf(GuardTarget target, Duration timeout) {
        Guard.Builder builder = Guard.create().withDescription(target.toString());
        if (!timeout.isZero()) {
            builder.withTimeout()
                    .duration(Math.max(1, timeout.toMillis()), ChronoUnit.MILLIS)
                    .done();
        }
        return builder.build();
    }

    private <T> T observed(Class<T> type, Try<T> attempt) throws Exception {
        long began = System.nanoTime();
        try {
            T result = timed(type, attempt);
            availability.succeeded();
            return result;
        } catch (CalleeException | TimeoutException e) {
            if (!faults.countsAgainstBreaker(e)) {
                throw e;
            }
            availability.failed();
            throw ServerOverloaded.orElse(e, Duration.ofNanos(System.nanoTime() - began), stalledWithin);
        }
    }

    /** The timeout's interrupt can come just after the try has ended, and must not be taken for a cancel. */
    private <T> T timed(Class<T> type, Try<T> attempt) throws Exception {
        var givenUp = new AtomicBoolean();
        try {
            return timeout.call(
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

    /** One call's tries. The retry sees only those whose failure is the call's own, so the others use up none of it. */
    private final class Tries<T> implements Callable<T>, CallQueue.Listener {
        private final CallQueue.Ticket ticket;
        private final Callable<T> attempt;
        private final CallListener listener;
        private final long began = System.nanoTime();

        /** It says more than the open breaker that ends the retries. */
        private @Nullable Throwable firstFault;

        private @Nullable Throwable lastFault;
        private @Nullable Throwable lastRefusal;
        private int retries;
        private int excused;
        private boolean queued;

        Tries(String user, Callable<T> attempt, CallListener listener) {
            this.ticket = queue.ticket(user, this);
            this.attempt = attempt;
            this.listener = listener;
        }

        @Override
        public T call() throws Exception {
            while (true) {
                ticket.enter();
                try {
                    announceTry();
                    T result = attempt.call();
                    ticket.accepted();
                    return result;
                } catch (ServerOverloaded overloaded) {
                    failedWith(overloaded.fault(), faults.isTransient(overloaded.fault()) && excused++ < EXCUSED_TRIES);
                    ticket.pause(SHORTEST_SLEEP.multipliedBy(excused));
                } catch (Exception e) {
                    failedWith(e, faults.isProvidersLimit(e) && ticket.refused(FaultClassifier.waitAskedBy(e)));
                    lastRefusal = e;
                } finally {
                    ticket.leave();
                }
            }
        }

        @Override
        public void queued(Limit limit) {
            queued = true;
            listener.queued(faults.target(), limit);
        }

        @Override
        public void waited(Limit limit, Duration time) {
            events.waited(faults.target().toString(), limit.word(), time);
        }

        GuardStatus.Call ended(boolean failed) {
            return new GuardStatus.Call(Duration.ofNanos(System.nanoTime() - began), retries, failed);
        }

        private void announceTry() {
            if (queued) {
                queued = false;
                listener.dequeued();
            }
            if (lastFault == null) {
                listener.starting();
                return;
            }
            FailedTry failedTry = faults.failedTry(lastFault);
            retries++;
            events.happened("retry", Map.of("error.type", failedTry.code(), "mortise.guard", failedTry.target()));
            recent.failed(failedTry);
            listener.retrying(failedTry);
        }

        private void failedWith(Exception fault, boolean triesAgain) throws Exception {
            lastFault = fault;
            if (!triesAgain) {
                firstFault = firstFault == null && fault instanceof CalleeException ? fault : firstFault;
                throw fault;
            }
        }
    }
}
