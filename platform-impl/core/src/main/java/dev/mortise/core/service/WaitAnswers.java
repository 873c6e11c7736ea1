package dev.mortise.core.service;

import dev.mortise.api.Failure;
import dev.mortise.api.Run;
import dev.mortise.api.User;
import dev.mortise.api.Wait;
import dev.mortise.core.engine.CommitBuilder;
import dev.mortise.core.engine.RunCoordinator;
import dev.mortise.core.engine.RunRepository;
import dev.mortise.core.engine.followup.WaitResolver;
import dev.mortise.core.json.Digests;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.Identifiers;
import dev.mortise.core.machine.OpenWait;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.StepStates;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.store.IdempotentRequest;
import dev.mortise.core.store.RunSummary;
import dev.mortise.core.store.Store;
import jakarta.json.JsonValue;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Takes people's answers to waits, and their signals.
 *
 * @param signalAllowance the bytes of unclaimed signals that one user may have
 */
public record WaitAnswers(
        RunCoordinator coordinator, WaitResolver waits, Store store, InstantSource clock, long signalAllowance) {
    private static final int LONGEST_REASON = 2_000;

    /** Someone who may answer but not see the run learns its status and no more. */
    Run answer(User user, String runId, String waitId, JsonValue answer, @Nullable String reason) {
        if (reason != null && reason.length() > LONGEST_REASON) {
            throw Failure.permanent(Failure.INVALID, "A reason may have " + LONGEST_REASON + " characters at most.");
        } else if (!Identifiers.isValid(runId)) {
            throw RunRepository.noSuchRun(runId);
        }
        RunSummary run = RunSummary.of(coordinator.change(
                runId, commit -> close(commit, user, waitId, answer, StringUtils.stripToNull(reason))));
        return Access.sees(user, run) ? run : run.withoutContent();
    }

    /** @return whether a question has taken it */
    boolean signal(User user, String key, JsonValue answer, Optional<String> idempotencyKey) {
        Identifiers.check("A signal's key", key);
        Optional<IdempotentRequest> request = idempotencyKey.map(given -> new IdempotentRequest(
                Identifiers.check("An idempotency key", given),
                Digests.of(Jsons.array().add(key).add(answer).build())));
        long ordinal = request.flatMap(asked -> store.signals().sent(user, asked))
                .orElseGet(() -> {
                    long allowance = isAwaited(user, key, answer) ? Long.MAX_VALUE : signalAllowance;
                    return store.signals().add(key, user, answer, clock.instant(), request, allowance);
                });
        waits.matchSignals(key);
        return store.signals().unused(key).stream().noneMatch(signal -> signal.ordinal() == ordinal);
    }

    /** The same answer again changes nothing. */
    private void close(CommitBuilder commit, User user, String waitId, JsonValue answer, @Nullable String reason) {
        RunState state = commit.state();
        StepStates.Answered earlier = state.stepStates().answered().get(waitId);
        OpenWait wait = Access.requireAnswerable(
                user,
                state.run(),
                waitId,
                earlier != null ? earlier.closed() : state.stepStates().waits().get(waitId));
        waits.whyUnfit(state::run, wait, answer).ifPresent(why -> {
            throw Failure.permanent(Failure.INVALID, why);
        });
        if (earlier != null && !earlier.answer().equals(answer)) {
            throw Failure.permanent(Failure.CONFLICT, "Wait '" + waitId + "' has had another answer, or has expired.");
        } else if (earlier == null
                && wait.kind().equals(Wait.APPROVAL)
                && wait.expiresAt().filter(clock.instant()::isAfter).isPresent()) {
            throw Failure.permanent(Failure.CONFLICT, "The deadline of wait '" + waitId + "' has passed.");
        } else if (earlier == null && state.ending().isPresent()) {
            throw Failure.permanent(Failure.CONFLICT, "Run " + state.run().id() + " has ended.");
        } else if (earlier == null) {
            commit.add(
                    new Fact.WaitClosed(waitId, answer, user.name(), wait.kind().equals(Wait.CALL), reason, user.id()));
        }
    }

    /** A signal that no question waits for is kept. One that fits none of those that do is a mistake. */
    private boolean isAwaited(User user, String key, JsonValue answer) {
        List<Optional<String>> objections = store.waits().withSignalKey(key).stream()
                .filter(wait -> wait.isFor(user))
                .map(wait -> waits.whyUnfit(wait, answer))
                .toList();
        if (!objections.isEmpty() && objections.stream().allMatch(Optional::isPresent)) {
            throw Failure.permanent(Failure.INVALID, objections.get(0).orElseThrow());
        }
        return !objections.isEmpty();
    }
}
