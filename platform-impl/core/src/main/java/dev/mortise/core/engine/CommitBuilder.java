package dev.mortise.core.engine;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.machine.FrameUsage;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.JournalEntry;
import dev.mortise.core.machine.frame.Step;
import dev.mortise.core.store.Commit;
import dev.mortise.core.store.jdbc.table.JournalTable;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The facts of one commit while they are gathered, folded as they come, and the attempts that they claim. */
public final class CommitBuilder {
    private final @Nullable RunState before;
    private final Instant time;
    private final List<JournalEntry> entries = new ArrayList<>();
    private final List<FrameUsage> closedFrames = new ArrayList<>();
    private final Map<String, Step> claims = new LinkedHashMap<>();
    private @Nullable RunState state;
    private Commit.Rider rider = Commit.Rider.NONE;
    private JournalTable.@Nullable Request request;
    private @Nullable String assignment;
    private boolean wakes;
    private boolean defers;
    private boolean saved;

    /** @param before absent if the batch begins a run */
    CommitBuilder(@Nullable RunState before, Instant time) {
        this.before = before;
        this.state = before;
        this.time = time.truncatedTo(ChronoUnit.MICROS);
    }

    public CommitBuilder add(Fact fact) {
        var entry = new JournalEntry(state == null ? 1 : state.seq() + 1, time, fact);
        state = state == null ? RunState.of(List.of(entry)) : state.apply(entry);
        entries.add(entry);
        closedFrames.addAll(state.justClosed());
        if (fact instanceof Fact.RunForked) {
            closedFrames.clear(); // they closed in the source, and were reported there
        }
        return this;
    }

    public CommitBuilder addAll(List<Fact> facts) {
        facts.forEach(this::add);
        return this;
    }

    void claim(Step step) {
        add(new Fact.StepClaimed(
                step.id(), state().stepStates().progress(step.id()).attempt() + 1));
        claims.put(step.id(), step);
    }

    /** Adds to what must hold or change in the same transaction. */
    public CommitBuilder with(Commit.Rider next) {
        Commit.Rider first = rider;
        rider = sql -> {
            first.ride(sql);
            next.ride(sql);
        };
        return this;
    }

    /** Names the one step that a distributed scheduler has given this node. */
    CommitBuilder assigned(String step) {
        assignment = step;
        return this;
    }

    boolean isAssigned(Step step) {
        return step.id().equals(assignment);
    }

    CommitBuilder waking(boolean scheduler) {
        wakes = scheduler;
        return this;
    }

    /** A batch that defers its run claims nothing. */
    CommitBuilder deferring(boolean run) {
        defers = run;
        return this;
    }

    boolean defers() {
        return defers;
    }

    public Instant time() {
        return time;
    }

    public void requestedAs(JournalTable.Request asked) {
        request = asked;
    }

    JournalTable.@Nullable Request request() {
        return request;
    }

    public RunState state() {
        return requireNonNull(state, "state");
    }

    Map<String, Step> claims() {
        return claims;
    }

    void markSaved() {
        saved = true;
    }

    boolean isSaved() {
        return saved;
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    Commit toCommit() {
        return new Commit(before, state(), List.copyOf(entries), List.copyOf(closedFrames), rider, wakes);
    }
}
