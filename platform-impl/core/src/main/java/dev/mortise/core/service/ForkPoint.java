package dev.mortise.core.service;

import dev.mortise.api.Failure;
import dev.mortise.api.Wait;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.engine.CommitBuilder;
import dev.mortise.core.machine.OpenWait;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.StepStates;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.JournalEntry;
import dev.mortise.core.machine.fact.RunHeader;
import dev.mortise.core.machine.frame.FramePosition;
import dev.mortise.core.machine.frame.StepIds;
import dev.mortise.core.store.CommitEffect;
import dev.mortise.core.store.SessionId;
import java.util.ArrayList;
import java.util.List;

/** The facts that a fork takes from its source, and what it must not take. */
record ForkPoint(Fact.RunStarted start, Fact.SessionJoined joined, List<Fact> copied, long afterSeq) {
    /** @throws Failure if the source cannot be forked there */
    static ForkPoint of(List<JournalEntry> source, long afterSeq) {
        if (afterSeq < 1 || afterSeq > source.size()) {
            throw Failure.permanent(
                    Failure.INVALID,
                    "afterSeq must be the seq of one of the run's events, from 1 to " + source.size() + ".");
        }
        var start = (Fact.RunStarted) source.get(0).fact();
        Fact.SessionJoined joined = source.stream()
                .map(JournalEntry::fact)
                .filter(Fact.SessionJoined.class::isInstance)
                .map(Fact.SessionJoined.class::cast)
                .findFirst()
                .orElseThrow(() -> Failure.permanent(
                        Failure.CONFLICT,
                        "Run " + start.run().id() + " never left its session's queue, so there is nothing to fork."));
        int opening = source.get(1).fact() instanceof Fact.Briefed ? 2 : 1;
        List<Fact> copied = new ArrayList<>(source.subList(1, Math.max(opening, (int) afterSeq)).stream()
                .map(JournalEntry::fact)
                .toList());
        if (!copied.isEmpty() && copied.get(copied.size() - 1) instanceof Fact.RunEnded) {
            copied.remove(copied.size() - 1);
        }
        if (!copied.contains(joined)) {
            copied.add(joined);
        }
        // A retry records its owner's roles anew. The fork has a user of its own.
        copied.replaceAll(
                fact -> fact instanceof Fact.RunRetried retried ? new Fact.RunRetried(retried.by(), null, null) : fact);
        return new ForkPoint(start, joined, copied, afterSeq);
    }

    /** Begins the fork. Its unfinished steps start afresh, so it does not wait for the answers that its source waits for. */
    void open(RunHeader fork, CommitBuilder commit, Catalog catalog) {
        commit.add(new Fact.RunStarted(fork, start.input(), start.state())).addAll(copied);
        RunState state = commit.state();
        Access.requireAllowed(fork.user(), state, catalog::agent);
        refuseBorrowedApproval(state);
        state.waits().values().stream()
                .filter(wait -> !wait.kind().equals(Wait.SLEEP))
                .forEach(wait -> commit.add(new Fact.WaitWithdrawn(wait.id())));
        commit.add(new Fact.RunForked(start.run().id(), afterSeq))
                .with(new CommitEffect.CopyHistory(SessionId.of(start.run()), joined.position(), SessionId.of(fork)));
    }

    /** Work that an answer set going cannot begin afresh without repeating its finished calls, nor go on under that answer. */
    private static void refuseBorrowedApproval(RunState fork) {
        for (StepStates.Answered answered : fork.stepStates().answered().values()) {
            OpenWait wait = answered.closed();
            if (!wait.isFor(fork.run().user())
                    && fork.working().stream().anyMatch(position -> worksUnder(wait, position, fork))) {
                throw Failure.permanent(
                        Failure.CONFLICT,
                        "That event lies inside work for which somebody else answered wait '" + wait.id()
                                + "'. Fork from that answer or before it, or from after the work.");
            }
        }
    }

    /** Whether it is the delegate of the call that waited, or the network whose router has gone on from the answer. */
    private static boolean worksUnder(OpenWait wait, FramePosition position, RunState fork) {
        return wait.call().isPresent()
                ? StepIds.isWithin(position.id(), wait.step())
                : position.id().equals(wait.pause().frame())
                        && !fork.stepStates().steps().containsKey(wait.step());
    }
}
