package dev.mortise.core.engine;

import dev.mortise.api.Failure;
import dev.mortise.api.User;
import dev.mortise.api.Wait;
import dev.mortise.core.catalog.types.Schema;
import dev.mortise.core.json.Digests;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.Identifiers;
import dev.mortise.core.machine.OpenWait;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.StepStates;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.RunHeader;
import dev.mortise.core.service.Access;
import dev.mortise.core.step.StepRunner;
import dev.mortise.core.store.jdbc.table.JournalTable;
import dev.mortise.core.store.jdbc.table.WaitTable;
import jakarta.json.JsonValue;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Supplier;

/** Closes waits: by a person's answer, by a signal, or because their time has come. */
public final class WaitResolver {
    private static final int EXPIRIES_A_READ = 512;

    private final RunLoader store;
    private final RunCoordinator driver;
    private final BackgroundTasks chores;
    private final StepRunner steps;
    private final InstantSource clock;

    public WaitResolver(
            RunLoader store,
            RunCoordinator driver,
            StepRunner steps,
            BackgroundTasks chores,
            Scheduler scheduler,
            InstantSource clock) {
        this.store = store;
        this.driver = driver;
        this.chores = chores;
        this.steps = steps;
        this.clock = clock;
        driver.onCommit(commit -> commit.openedWaits().forEach(wait -> {
            wait.expiresAt().ifPresent(scheduler::wakeBy);
            wait.signalKey().ifPresent(key -> chores.later(() -> match(key)));
        }));
    }

    /** Someone who holds an approver's role need not be able to see the run. To all others it does not exist. */
    public RunState answer(User user, String runId, String waitId, JsonValue answer) {
        return driver.change(runId, batch -> {
            RunState state = batch.state();
            StepStates.Answered earlier = state.stepStates().answered().get(waitId);
            OpenWait wait = earlier != null
                    ? earlier.closed()
                    : state.stepStates().waits().get(waitId);
            boolean sees = Access.sees(user, state.run().user().id());
            if (wait == null || !wait.isFor(user)) {
                throw !sees
                        ? RunLoader.noSuchRun(runId)
                        : wait == null
                                ? Failure.permanent(
                                        Failure.NOT_FOUND, "Run " + runId + " has no wait '" + waitId + "'.")
                                : Failure.permanent(
                                        Failure.FORBIDDEN,
                                        "Only someone with one of the roles " + new TreeSet<>(wait.roles())
                                                + " may answer this.");
            }
            misfit(state::run, wait, answer).ifPresent(why -> {
                throw Failure.permanent(Failure.INVALID, why);
            });
            if (earlier != null && !earlier.answer().equals(answer)) {
                throw Failure.permanent(
                        Failure.CONFLICT, "Wait '" + waitId + "' has had another answer, or has expired.");
            } else if (earlier == null && state.ending().isPresent()) {
                throw Failure.permanent(Failure.CONFLICT, "Run " + runId + " has ended.");
            } else if (earlier == null) {
                batch.add(new Fact.WaitClosed(
                        waitId, answer, user.name(), wait.kind().equals(Wait.CALL)));
            }
        });
    }

    /** The signal is stored first, and a question looks for it after it is stored, so one always finds the other. */
    public boolean signal(User user, String key, JsonValue answer, Optional<String> idempotencyKey) {
        Identifiers.check("A signal's key", key);
        Optional<JournalTable.Request> request = idempotencyKey.map(given -> new JournalTable.Request(
                Identifiers.check("An idempotency key", given),
                Digests.of(Jsons.array().add(key).add(answer).build())));
        long ordinal = request.flatMap(asked -> store.waits().sent(user, asked))
                .orElseGet(() -> keep(user, key, answer, request));
        match(key);
        return store.waits().signals(key).stream().noneMatch(signal -> signal.ordinal() == ordinal);
    }

    private long keep(User user, String key, JsonValue answer, Optional<JournalTable.Request> request) {
        List<Optional<String>> mismatches = store.waits().correlatedBy(key).stream()
                .filter(wait -> wait.isFor(user))
                .map(wait -> misfit(wait, answer))
                .toList();
        if (!mismatches.isEmpty() && mismatches.stream().allMatch(Optional::isPresent)) {
            throw Failure.permanent(Failure.INVALID, mismatches.get(0).orElseThrow());
        }
        return store.waits().keep(key, user, answer, clock.instant(), request);
    }

    /** Pairs the signals and questions that a crash has left apart. */
    public void matchAll() {
        chores.each(store.waits().matchedKeys(), this::match);
    }

    /** Pairs the signals under a key with its questions, oldest with oldest. */
    void match(String key) {
        List<WaitTable.Signal> signals = new ArrayList<>(store.waits().signals(key));
        for (OpenWait wait :
                signals.isEmpty() ? List.<OpenWait>of() : store.waits().correlatedBy(key)) {
            for (WaitTable.Signal signal : List.copyOf(signals)) {
                if (wait.isFor(signal.sender())
                        && misfit(wait, signal.answer()).isEmpty()
                        && offer(signal, wait, signals)) {
                    break;
                }
            }
        }
    }

    /** @return false if the wait is still open, because another has taken the signal */
    private boolean offer(WaitTable.Signal signal, OpenWait wait, List<WaitTable.Signal> unused) {
        try {
            driver.change(wait.runId(), batch -> {
                if (batch.state().waits().containsKey(wait.id())) {
                    unused.remove(signal);
                    batch.add(new Fact.WaitClosed(
                                    wait.id(), signal.answer(), signal.sender().name(), false))
                            .with(WaitTable.taking(signal));
                }
            });
            return true;
        } catch (Failure failure) {
            if (failure.isRetryable()) {
                throw failure;
            }
            return false;
        }
    }

    /** @return when the next wait expires */
    public Optional<Instant> expire() {
        chores.each(
                store.waits().expired(clock.instant(), EXPIRIES_A_READ),
                runId -> driver.change(runId, this::closeExpired));
        return store.waits().nextExpiry();
    }

    public void closeExpired(CommitBuilder batch) {
        Instant now = clock.instant();
        batch.state().waits().values().stream()
                .filter(wait ->
                        wait.expiresAt().filter(time -> !time.isAfter(now)).isPresent())
                .forEach(wait ->
                        batch.add(new Fact.WaitClosed(wait.id(), wait.pause().fallback(), null, false)));
    }

    private Optional<String> misfit(OpenWait wait, JsonValue answer) {
        return misfit(() -> driver.state(wait.runId()).run(), wait, answer);
    }

    private Optional<String> misfit(Supplier<RunHeader> run, OpenWait wait, JsonValue answer) {
        if (wait.kind().equals(Wait.SLEEP)) {
            return Optional.of("A sleep takes no answer. It ends by itself, or with a cancel of its run.");
        } else if (wait.kind().equals(Wait.CALL)) {
            return answer.getValueType() == JsonValue.ValueType.NULL
                    ? Optional.of("A call's result is text or JSON, and not null.")
                    : Optional.empty();
        } else if (wait.kind().equals(Wait.APPROVAL)) {
            boolean yesOrNo = answer.getValueType() == JsonValue.ValueType.TRUE
                    || answer.getValueType() == JsonValue.ValueType.FALSE;
            return yesOrNo ? Optional.empty() : Optional.of("The answer to an approval is true or false.");
        }
        List<String> violations = Schema.of(wait.schema().orElseThrow()).violations(answer);
        return (violations.isEmpty()
                        ? steps.whyUnreadable(run, wait, answer)
                        : Optional.of(String.join(" ", violations)))
                .map(why -> "The answer does not fit the question. " + why);
    }
}
