package dev.mortise.core.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.Failure;
import dev.mortise.api.Message;
import dev.mortise.core.engine.events.RunEventMapper;
import dev.mortise.core.engine.events.RunSubscriptions;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.CallerOverrides;
import dev.mortise.core.machine.fact.Ending;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.WaitRequest;
import dev.mortise.core.step.RunAccess;
import dev.mortise.core.step.StepAttempt;
import dev.mortise.core.step.StepRunner;
import dev.mortise.core.store.SessionId;
import dev.mortise.core.store.jdbc.table.HistoryCache;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Sees a claimed attempt through: waits until it may run, runs it, and commits what it gives, however long that takes. */
final class AttemptRunner {
    private static final Logger LOG = Logger.getLogger(AttemptRunner.class.getName());
    private static final Duration PATIENCE = Duration.ofMillis(100);

    private final RunCoordinator driver;
    private final RunLoader store;
    private final StepRunner steps;
    private final RunSubscriptions audience;
    private final AdmissionControl gate;
    private final InstantSource clock;
    private @Nullable Continuations continuations;

    /** Starts the run that continues another. */
    public interface Continuations {
        String start(RunState source, String input, WaitRequest delay);
    }

    AttemptRunner(
            RunCoordinator driver,
            RunLoader store,
            StepRunner steps,
            RunSubscriptions audience,
            AdmissionControl gate,
            InstantSource clock) {
        this.driver = driver;
        this.store = store;
        this.steps = steps;
        this.audience = audience;
        this.gate = gate;
        this.clock = clock;
    }

    /** Only for wiring, before any run. */
    void startSequelsWith(Continuations starter) {
        continuations = starter;
    }

    RunAccess linkTo(LiveRun live, RunState state) {
        return new Link(live, state);
    }

    void perform(StepAttempt attempt) {
        try {
            while (gate.isSuspended(attempt.run()) || !hasHistory(attempt)) {
                pause(attempt);
            }
            List<Fact> facts = patiently(attempt, () -> ChildRuns.isOrphaned(store, attempt.run()))
                    ? List.of(ChildRuns.cancellation())
                    : steps.run(attempt);
            try {
                commit(attempt, facts);
            } catch (IllegalArgumentException unstorable) {
                commit(
                        attempt,
                        List.of(new Fact.RunEnded(Ending.failed(
                                Failure.INVALID,
                                "The outcome of step " + attempt.step().id() + " was refused. "
                                        + unstorable.getMessage()))));
            }
        } catch (CancellationException e) {
            LOG.log(Level.FINE, "An attempt was given up", e);
        } catch (RuntimeException e) {
            LOG.log(
                    Level.SEVERE,
                    e,
                    () -> "Run " + attempt.run().id() + " stopped at step "
                            + attempt.step().id() + ", and goes on from there at the next start");
        }
    }

    /** Reads the session before the step needs it, so that a store that is down delays the run and does not fail it. */
    private static boolean hasHistory(StepAttempt attempt) {
        try {
            ((Link) attempt.runAccess()).loadHistory();
            return true;
        } catch (Failure storeDown) {
            return false;
        } catch (IllegalArgumentException damaged) {
            return true; // the step meets it again, and fails its run
        }
    }

    private void commit(StepAttempt attempt, List<Fact> facts) {
        commit(attempt, facts, latest -> {});
    }

    private void commit(StepAttempt attempt, List<Fact> facts, Consumer<RunState> condition) {
        var staged = new AtomicReference<@Nullable CommitBuilder>();
        try {
            patiently(
                    attempt,
                    () -> driver.withState(attempt.run().id(), live -> {
                        CommitBuilder earlier = staged.get();
                        if (earlier == null || !earlier.isSaved()) {
                            stage(live, attempt, facts, condition, staged);
                        }
                        return true;
                    }));
        } catch (Failure gone) {
            throw new CancellationException(gone.getMessage());
        }
    }

    /** What an attempt has done is worth keeping, so if the store is down this waits for it. */
    private static <T> T patiently(StepAttempt attempt, Supplier<T> work) {
        while (true) {
            try {
                return work.get();
            } catch (Failure failure) {
                if (!failure.isRetryable()) {
                    throw failure;
                }
                pause(attempt);
            }
        }
    }

    private void stage(
            LiveRun live,
            StepAttempt attempt,
            List<Fact> facts,
            Consumer<RunState> condition,
            AtomicReference<@Nullable CommitBuilder> staged) {
        String step = attempt.step().id();
        if (attempt.abort().isFired()
                || !live.state().isOpen(step, attempt.progress().attempt())) {
            attempt.abort().fire();
            live.attempts.remove(step, attempt);
            throw new CancellationException("The attempt is closed or superseded");
        }
        condition.accept(live.state());
        CommitBuilder batch = driver.advanced(live, new CommitBuilder(live.state(), clock.instant()).addAll(facts));
        staged.set(batch);
        try {
            driver.save(live, batch);
        } catch (Failure down) {
            live.unsaved = batch;
            throw down;
        }
    }

    private static void pause(StepAttempt attempt) {
        Thread.interrupted();
        LockSupport.parkNanos(PATIENCE.toNanos());
        if (attempt.abort().isFired()) {
            throw new CancellationException("The attempt was given up");
        }
    }

    private final class Link implements RunAccess {
        private final LiveRun live;
        private final RunState state;

        /** What this attempt has read. A step beside it may read the session anew, and must not change it under this one. */
        private volatile HistoryCache.@Nullable History read;

        Link(LiveRun live, RunState state) {
            this.live = live;
            this.state = state;
        }

        @Override
        public void record(StepAttempt attempt, Fact fact, Consumer<RunState> condition) {
            commit(attempt, List.of(fact), condition);
        }

        /** While its own commit is being put together, that is further than the last one stored. */
        @Override
        public RunState state() {
            RunState stored = live.state;
            return stored != null && stored.seq() > state.seq() ? stored : state;
        }

        @Override
        public String continueAsNew(StepAttempt attempt, String input, WaitRequest delay) {
            return patiently(attempt, () -> requireNonNull(continuations).start(state, input, delay));
        }

        @Override
        public List<Message> sessionHistory() {
            return history().messages();
        }

        @Override
        public Map<String, JsonValue> unclaimedState() {
            return history().unclaimed();
        }

        @Override
        public Map<String, Message> reviewedMessages() {
            return live.reviewedMessages;
        }

        /** Reads it again if anything has been erased since it was read: here or, for all that a node knows, by another. */
        HistoryCache.History loadHistory() {
            long erasures = store.histories().erasures();
            LiveRun.SessionHistory known = live.history;
            if (known == null
                    || known.erasures() != erasures
                    || store.database().isShared()) {
                known = new LiveRun.SessionHistory(
                        store.histories()
                                .before(
                                        SessionId.of(state.run()),
                                        state.position().orElseThrow()),
                        erasures);
                live.history = known;
            }
            read = known.history();
            return known.history();
        }

        private HistoryCache.History history() {
            HistoryCache.History own = read;
            if (own != null) {
                return own;
            }
            LiveRun.SessionHistory known = live.history;
            return known == null ? loadHistory() : known.history();
        }

        @Override
        public CallerOverrides overrides() {
            return state.overrides();
        }

        @Override
        public boolean isFollowed() {
            return audience.wantsText(live.id);
        }

        @Override
        public void broadcast(String type, JsonObject data) {
            audience.live(
                    new RunEventMapper(live.id, 0, type, clock.instant(), data),
                    requireNonNullElse(live.state, state).seq());
        }
    }
}
