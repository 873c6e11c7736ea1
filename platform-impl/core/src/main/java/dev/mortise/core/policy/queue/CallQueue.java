package dev.mortise.core.policy.queue;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Lets the tries of one guard's calls start as its limits allow. Users take turns, and each user's calls keep their order. */
public final class CallQueue {
    /** A shorter wait is not worth an event. */
    private static final long NOTICEABLE = TimeUnit.MILLISECONDS.toNanos(250);

    /** The provider's pace grows while the first in line sleeps. */
    private static final long LONGEST_SLEEP = TimeUnit.MILLISECONDS.toNanos(200);

    /** After this many refusals, each since another call was accepted, the cause lies in the call. */
    private static final int SINGLED_OUT = 8;

    private final ReentrantLock lock = new ReentrantLock();
    private final UserTurns<Ticket> waiting = new UserTurns<>();
    private final long origin = System.nanoTime();
    private final Limits limits;
    private final @Nullable RollingWindow window;
    private final @Nullable ProviderPace pace;
    private int inFlight;
    private long accepted;
    private OptionalLong stalledSince = OptionalLong.empty();

    /**
     * @param maxWait for all of a call's tries together
     * @param provider present if the callee's refusals speak for all its callers
     */
    public record Limits(
            Duration maxWait, Optional<Integer> maxConcurrent, Optional<Rate> rate, Optional<Provider> provider) {}

    /** At most this many tries in any window. */
    public record Rate(int limit, Duration window) {}

    /** @param maxStall how long calls wait while it accepts none at all */
    public record Provider(Duration firstPause, Duration longestPause, Duration maxStall) {}

    /** @param pace the calls a second that the provider is taken to allow, while calls wait for it */
    public record Status(int waiting, int inFlight, Duration pausedFor, OptionalDouble pace) {}

    /** Hears of a noticeable wait, on the thread that waits. */
    public interface Listener {
        void queued(Limit limit);

        void waited(Limit limit, Duration time);
    }

    public CallQueue(Limits limits) {
        this.limits = limits;
        window = limits.rate()
                .map(rate -> new RollingWindow(rate.limit(), rate.window()))
                .orElse(null);
        pace = limits.provider()
                .map(provider -> new ProviderPace(seconds(provider.firstPause()), seconds(provider.longestPause())))
                .orElse(null);
    }

    /** One call's place, which it keeps through all its tries. */
    public Ticket ticket(String user, Listener listener) {
        return new Ticket(user, listener);
    }

    /** Takes a provider's word for how much of its limit is left, and how long the rest takes to come back. */
    public void reportLimit(long limit, long remaining, Duration resetsIn) {
        locked(() -> {
            if (pace != null
                    && remaining <= Math.max(inFlight, limit / 20)
                    && remaining < limit
                    && resetsIn.toMillis() > 0) {
                pace.nearlyUsedUp((limit - remaining) / seconds(resetsIn), now());
            }
        });
    }

    public Status status() {
        return compute(() -> new Status(
                waiting.size(),
                inFlight,
                Duration.ofMillis(pace == null ? 0 : Math.round(pace.pauseLeft(now()) * 1000)),
                DoubleStream.of(pace == null || waiting.size() == 0 ? Double.NaN : pace.rate(now()))
                        .filter(Double::isFinite)
                        .findAny()));
    }

    /** For one thread's use. */
    public final class Ticket {
        private final String user;
        private final Listener listener;
        private final Condition turn = lock.newCondition();
        private long patience = TimeUnit.NANOSECONDS.convert(limits.maxWait());
        private ProviderPace.@Nullable Start start;
        private long ownPause;
        private int tries;
        private int refusals;
        private int refusalsBesideOthers;
        private long acceptedAtLastRefusal = -1;
        private boolean dismissed;

        private Ticket(String user, Listener listener) {
            this.user = user;
            this.listener = listener;
        }

        /** Returns once a try may start, which {@link #leave} must follow. */
        public void enter() throws QueueTimeout, InterruptedException {
            long pause = Math.min(ownPause, patience);
            TimeUnit.NANOSECONDS.sleep(pause);
            patience -= pause;
            ownPause = 0;
            long began = System.nanoTime();
            Optional<Limit> told = Optional.empty();
            if (compute(this::joinOrBegin)) {
                return;
            }
            boolean started = false;
            try {
                told = awaitTurn(began, NOTICEABLE);
                if (told.isPresent()) {
                    listener.queued(told.get());
                    awaitTurn(began, Long.MAX_VALUE);
                }
                started = true;
            } finally {
                if (!started) {
                    locked(() -> leaveLine(false));
                }
                Duration waited = Duration.ofNanos(System.nanoTime() - began);
                patience = Math.max(0, patience - waited.toNanos());
                told.ifPresent(limit -> listener.waited(limit, waited));
            }
        }

        /** The next try is to wait this long before it joins the line. */
        public void pause(Duration time) {
            ownPause = time.toNanos();
        }

        /** The try has ended, whichever way. */
        public void leave() {
            locked(() -> {
                inFlight--;
                wakeNext();
            });
        }

        public void accepted() {
            locked(() -> {
                accepted++;
                stalledSince = OptionalLong.empty();
                if (pace != null) {
                    pace.accepted(requireNonNull(start));
                }
            });
        }

        /**
         * The provider has refused the try for its limit.
         *
         * @return whether the call should simply wait for its next turn; if not, the refusal is a failure of its own
         */
        public boolean refused(Duration asked) {
            return compute(() -> {
                refusals++;
                refusalsBesideOthers += accepted > acceptedAtLastRefusal ? 1 : 0;
                acceptedAtLastRefusal = accepted;
                if (pace == null || refusalsBesideOthers > SINGLED_OUT) {
                    return false;
                }
                ownPause = nanos(pace.refused(requireNonNull(start), now(), seconds(asked)));
                dismissed |= dismissAllIfStalled() || patience == 0;
                return true;
            });
        }

        /** @return whether the try has begun, since nothing was in its way */
        private boolean joinOrBegin() {
            if (tries == 0 && waiting.size() == 0 && inFlight == 0) {
                stalledSince = OptionalLong.empty(); // whoever met the stall has gone
            }
            // A further try has had its turn, unless it might hold up the line with one refusal after another.
            waiting.add(user, this, tries++ > 0 && refusals < 3);
            boolean free = waiting.size() == 1 && !dismissed && !isFull() && closedFor() == 0 && paceDelay() == 0;
            if (free) {
                begin();
            }
            return free;
        }

        /** @return what holds the call up, if it has not started by then */
        private Optional<Limit> awaitTurn(long began, long until) throws QueueTimeout, InterruptedException {
            lock.lockInterruptibly();
            try {
                while (true) {
                    long closedFor = closedFor();
                    boolean first = equals(waiting.next()) && !isFull();
                    long delay = first ? Math.max(closedFor, paceDelay()) : Long.MAX_VALUE;
                    long waited = System.nanoTime() - began;
                    if (delay == 0 && !dismissed) {
                        begin();
                        return Optional.empty();
                    } else if (dismissed || closedFor >= patience - waited) {
                        throw new QueueTimeout(dismissed ? Limit.PROVIDER : cause(), Duration.ofNanos(closedFor));
                    } else if (waited >= until) {
                        return Optional.of(cause());
                    }
                    var unused = turn.awaitNanos(Math.min(
                            Math.min(patience, until) - waited, first ? Math.min(delay, LONGEST_SLEEP) : delay));
                }
            } finally {
                lock.unlock();
            }
        }

        private void begin() {
            inFlight++;
            if (window != null) {
                window.started(System.nanoTime());
            }
            start = pace == null ? null : pace.start(now());
            leaveLine(true);
        }

        private void leaveLine(boolean served) {
            waiting.remove(user, this, served);
            wakeNext();
        }
    }

    private boolean dismissAllIfStalled() {
        long now = System.nanoTime();
        stalledSince = OptionalLong.of(stalledSince.orElse(now));
        long stall = now - stalledSince.getAsLong() + closedFor();
        if (stall < TimeUnit.NANOSECONDS.convert(limits.provider().orElseThrow().maxStall())) {
            return false;
        }
        stalledSince = OptionalLong.empty();
        waiting.forEach(ticket -> {
            ticket.dismissed = true;
            ticket.turn.signal();
        });
        return true;
    }

    private void wakeNext() {
        Ticket next = waiting.next();
        if (next != null) {
            next.turn.signal();
        }
    }

    private boolean isFull() {
        return inFlight >= limits.maxConcurrent().orElse(Integer.MAX_VALUE);
    }

    /** How long it is certain that no call starts. */
    private long closedFor() {
        return Math.max(windowDelay(), pace == null ? 0 : nanos(pace.pauseLeft(now())));
    }

    private long windowDelay() {
        return window == null ? 0 : window.delay(System.nanoTime());
    }

    /** A call that nothing else competes with is not held to a rate that may have been learned from one stray refusal. */
    private long paceDelay() {
        return pace == null || (waiting.size() == 1 && inFlight == 0) ? 0 : nanos(pace.delay(now()));
    }

    private Limit cause() {
        if (isFull()) {
            return Limit.BULKHEAD;
        } else if (windowDelay() > 0) {
            return Limit.RATE_LIMIT;
        } else if (pace != null && (pace.pauseLeft(now()) > 0 || Double.isFinite(pace.rate(now())))) {
            return Limit.PROVIDER;
        }
        return limits.maxConcurrent().isPresent() ? Limit.BULKHEAD : window != null ? Limit.RATE_LIMIT : Limit.PROVIDER;
    }

    private void locked(Runnable work) {
        compute(() -> {
            work.run();
            return true;
        });
    }

    private <T> T compute(Supplier<T> work) {
        lock.lock();
        try {
            return work.get();
        } finally {
            lock.unlock();
        }
    }

    private double now() {
        return (System.nanoTime() - origin) / 1e9;
    }

    private static double seconds(Duration time) {
        return TimeUnit.NANOSECONDS.convert(time) / 1e9;
    }

    private static long nanos(double seconds) {
        return (long) Math.ceil(seconds * 1e9);
    }
}
