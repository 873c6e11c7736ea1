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

    /** Pairs the signals under a key with its questions, oldest with oldest. */
    public void matchSignals(String key) {
        List<SignalStore.Signal> unused = new ArrayList<>(store.signals().unused(key));
        for (OpenWait wait :
                unused.isEmpty() ? List.<OpenWait>of() : store.waits().withSignalKey(key)) {
            for (SignalStore.Signal signal : List.copyOf(unused)) {
                if (wait.isFor(signal.sender())
                        && whyUnfit(wait, signal.answer()).isEmpty()
                        && answer(wait, signal, unused)) {
                    break;
                }
            }
        }
    }

    /** @return when the next wait expires */
    public Optional<Instant> closeExpired() {
        Instant now = clock.instant();
        background.each(
                store.waits().claimExpired(now, now.plus(EXPIRY_CLAIM), EXPIRIES_PER_ROUND),
                runId -> coordinator.changeOrFail(runId, CommitBuilder::closeExpiredWaits));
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

    /** @return false if the wait is still open, because another has taken the signal */
    private boolean answer(OpenWait wait, SignalStore.Signal signal, List<SignalStore.Signal> unused) {
        try {
            coordinator.change(wait.runId(), commit -> {
                if (commit.state().waits().containsKey(wait.id())) {
                    unused.remove(signal);
                    commit.add(new Fact.WaitClosed(
                                    wait.id(), signal.answer(), signal.sender().name(), false))
                            .onlyIf(new CommitCondition.SignalIsUnused(signal.ordinal()));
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
}
