package dev.mortise.core.store;

import dev.mortise.api.Message;
import dev.mortise.api.User;
import dev.mortise.api.Wait;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.Ending;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.JournalEntry;
import dev.mortise.core.machine.fact.Outcome;
import dev.mortise.core.machine.fact.RunHeader;
import dev.mortise.core.machine.fact.WaitRequest;
import dev.mortise.core.service.data.AuditEntry;
import jakarta.json.JsonValue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Commits that are put together by hand. */
final class Commits {
    static final AuditEntry ERASURE = new AuditEntry(Instant.EPOCH, "erased", "ann", "", Map.of());

    private Commits() {}

    static Commit of(RunState before, Fact... facts) {
        RunState state = before;
        List<JournalEntry> entries = new ArrayList<>();
        for (Fact fact : facts) {
            var entry = new JournalEntry(state == null ? 1 : state.seq() + 1, Instant.EPOCH.plusSeconds(1), fact);
            state = state == null ? RunState.of(List.of(entry)) : state.apply(entry);
            entries.add(entry);
        }
        return new Commit(before, state, entries, List.of(), null, List.of(), List.of());
    }

    /** A run that is queued in the session. */
    static Commit queued(String runId, SessionId session) {
        return of(null, started(runId, session));
    }

    static Commit begun(String runId, SessionId session, long position) {
        return of(null, started(runId, session), new Fact.SessionJoined(position, Map.of()));
    }

    static Commit with(Commit commit, IdempotentRequest request, CommitCondition... conditions) {
        return new Commit(
                commit.before(), commit.after(), commit.entries(), List.of(), request, List.of(conditions), List.of());
    }

    static Fact heard(String text) {
        return new Fact.StepFinished("input", new Outcome.InputAccepted(Message.user(text)), List.of());
    }

    static Fact failed() {
        return new Fact.RunEnded(Ending.failed("failed", "No."));
    }

    static Fact approvalBy(String role, Optional<Instant> expiresAt) {
        return new Fact.WaitOpened(
                "input",
                new WaitRequest(
                        Wait.APPROVAL,
                        "topic",
                        "",
                        "Sure?",
                        Optional.empty(),
                        WaitRequest.Respondents.of(Set.of(role)),
                        expiresAt,
                        JsonValue.NULL));
    }

    private static Fact started(String runId, SessionId session) {
        var run = new RunHeader(
                runId,
                "agent",
                false,
                session.id(),
                User.of(session.owner()),
                List.of(new RunHeader.Pin("shop@1", "shop", "1")),
                null,
                0,
                null,
                Map.of(),
                false,
                null);
        return new Fact.RunStarted(run, Message.user(runId), JsonValue.EMPTY_JSON_OBJECT);
    }
}
