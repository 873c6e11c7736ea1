package dev.mortise.core.engine;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.machine.FrameUsage;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.Ending;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.JournalEntry;
import dev.mortise.core.machine.frame.Step;
import dev.mortise.core.store.Commit;
import dev.mortise.core.store.CommitCondition;
import dev.mortise.core.store.CommitEffect;
import dev.mortise.core.store.IdempotentRequest;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The facts of one commit while they are gathered. Each is folded as it comes. */
public final class CommitBuilder {
    private final @Nullable RunState before;
    private final Instant time;
    private final List<JournalEntry> entries = new ArrayList<>();
    private final List<FrameUsage> closedFrames = new ArrayList<>();
    private final List<CommitCondition> conditions = new ArrayList<>(0);
    private final List<CommitEffect> effects = new ArrayList<>(0);
    private final Map<String, Step> claimed = new LinkedHashMap<>();
    private @Nullable RunState state;
    private @Nullable IdempotentRequest request;
    private boolean stored;

    /** @param before absent if the commit begins a run */
    CommitBuilder(@Nullable RunState before, Instant time) {
        this.before = before;
        this.state = before;
        this.time = time.truncatedTo(ChronoUnit.MICROS);
    }

    /** The run after the facts so far. */
    public RunState state() {
        return requireNonNull(state, "state");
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

    /** Ends the run, unless it has ended already. */
    public void end(Ending ending) {
        if (state().ending().isEmpty()) {
            add(new Fact.RunEnded(ending));
        }
    }

    /** Reminds of, escalates or ends each wait whose time for that has come. */
    public void attendToWaits() {
        List.copyOf(state().waits().values()).forEach(wait -> addAll(wait.dueBy(time)));
    }

    public CommitBuilder onlyIf(CommitCondition condition) {
        conditions.add(condition);
        return this;
    }

    public CommitBuilder with(CommitEffect effect) {
        effects.add(effect);
        return this;
    }

    /** For a commit that begins a run. It is refused if the user has used the key. */
    public void requestedAs(IdempotentRequest asked) {
        request = asked;
    }

    void claim(Step step, boolean afterCrash) {
        add(new Fact.StepClaimed(step.id(), AttemptId.latest(state(), step.id()).number() + 1, afterCrash));
        claimed.put(step.id(), step);
    }

    /** The steps that it claims, by id. */
    Map<String, Step> claimed() {
        return claimed;
    }

    Instant time() {
        return time;
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    Commit build() {
        return new Commit(
                before,
                state(),
                List.copyOf(entries),
                List.copyOf(closedFrames),
                request,
                List.copyOf(conditions),
                List.copyOf(effects));
    }

    void markStored() {
        stored = true;
    }

    boolean isStored() {
        return stored;
    }
}
