package dev.mortise.core.engine.followup;

import dev.mortise.api.Failure;
import dev.mortise.api.Wait;
import dev.mortise.core.catalog.types.Schema;
import dev.mortise.core.engine.CommitBuilder;
import dev.mortise.core.engine.RunCoordinator;
import dev.mortise.core.machine.OpenWait;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.RunHeader;
import dev.mortise.core.step.StepRunner;
import dev.mortise.core.store.Commit;
import dev.mortise.core.store.CommitCondition;
import dev.mortise.core.store.SignalStore;
import dev.mortise.core.store.Store;
import dev.mortise.core.threads.BackgroundTasks;
import jakarta.json.JsonValue;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Closes the waits that a signal answers or whose time has come, and says whether an answer fits a wait. */
public record WaitResolver(
        Store store, RunCoordinator coordinator, StepRunner steps, BackgroundTasks background, InstantSource clock) {
    private static final int EXPIRIES_PER_ROUND = 512;

    /** After this long, another try is made at waits that a server claimed and did not close. */
    private static final Duration EXPIRY_CLAIM = Duration.ofSeconds(5);

    /** A signal is stored before it looks for a question, and a question before it looks for a signal, so one always finds the other. */
    public void committed(Commit commit) {
        commit.openedWaits()
                .forEach(wait -> wait.signalKey().ifPresent(key -> background.later(() -> matchSignals(key))));
    }

    /** Pairs the signals and questions that a crash has left apart. */
    public void matchAllSignals() {
        background.each(store.signals().keysWithQuestions(), this::matchSignals);
    }

    /** Pairs the signals under a key with its questions, oldest with oldest. It holds one answer in memory at a time. */
    public void matchSignals(String key) {
        List<OpenWait> open = new ArrayList<>(store.waits().withSignalKey(key));
        for (SignalStore.Signal signal :
                open.isEmpty() ? List.<SignalStore.Signal>of() : store.signals().unused(key)) {
            List<OpenWait> allowed =
                    open.stream().filter(wait -> wait.isFor(signal.sender())).toList();
            if (!allowed.isEmpty()) {
                store.signals().answerOf(signal.ordinal()).ifPresent(answer -> offer(signal, answer, allowed, open));
            }
        }
    }

    /** @return when the next wait expires */
    public Optional<Instant> closeExpired() {
        Instant now = clock.instant();
        background.each(
                store.waits().claimExpired(now, now.plus(EXPIRY_CLAIM), EXPIRIES_PER_ROUND),
                runId -> coordinator.changeOrFail(runId, CommitBuilder::attendToWaits));
        return store.waits().nextExpiry();
    }

    public Optional<String> whyUnfit(OpenWait wait, JsonValue answer) {
        return whyUnfit(() -> coordinator.state(wait.runId()).run(), wait, answer);
    }

    /** @param run is asked only if the answer must be read as one of its modules' types */
    public Optional<String> whyUnfit(Supplier<RunHeader> run, OpenWait wait, JsonValue answer) {
        if (wait.kind().equals(Wait.SLEEP)) {
            return Optional.of("A sleep takes no answer. It ends by itself, or with a cancel of its run.");
        } else if (wait.kind().equals(Wait.CALL)) {
            return answer.getValueType() == JsonValue.ValueType.NULL
                    ? Optional.of("A call's result is text or JSON, and not null.")
                    : Optional.empty();
        } else if (wait.kind().equals(Wait.APPROVAL) || wait.kind().equals(Wait.SIGN_IN)) {
            boolean yesOrNo = answer.getValueType() == JsonValue.ValueType.TRUE
                    || answer.getValueType() == JsonValue.ValueType.FALSE;
            return yesOrNo
                    ? Optional.empty()
                    : Optional.of("The answer to " + (wait.kind().equals(Wait.APPROVAL) ? "an approval" : "a sign-in")
                            + " is true or false.");
        }
        List<String> violations = Schema.of(wait.schema().orElseThrow()).violations(answer);
        return (violations.isEmpty()
                        ? steps.whyUnreadable(run, wait, answer)
                        : Optional.of(String.join(" ", violations)))
                .map(why -> "The answer does not fit the question. " + why);
    }

    /** Gives it to the first of the waits that it fits, and takes each that is then closed out of those that are open. */
    private void offer(SignalStore.Signal signal, JsonValue answer, List<OpenWait> waits, List<OpenWait> open) {
        for (OpenWait wait : waits) {
            var taken = new AtomicBoolean();
            try {
                if (whyUnfit(wait, answer).isEmpty()) {
                    coordinator.change(wait.runId(), commit -> {
                        taken.set(commit.state().waits().containsKey(wait.id()));
                        if (taken.get()) {
                            commit.add(new Fact.WaitClosed(
                                            wait.id(), answer, signal.sender().name(), false))
                                    .onlyIf(new CommitCondition.SignalIsUnused(signal.ordinal()));
                        }
                    });
                    open.remove(wait);
                }
            } catch (Failure failure) {
                if (failure.isRetryable()) {
                    throw failure;
                }
                taken.set(store.signals()
                        .answerOf(signal.ordinal())
                        .isEmpty()); // by another question; or else this run is gone
            }
            if (taken.get()) {
                return;
            }
        }
    }
}
