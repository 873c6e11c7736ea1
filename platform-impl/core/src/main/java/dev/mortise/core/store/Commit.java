package dev.mortise.core.store;

import dev.mortise.core.machine.FrameUsage;
import dev.mortise.core.machine.OpenWait;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.JournalEntry;
import dev.mortise.core.machine.frame.ImmutableCopies;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Facts that are stored together or not at all, with the states on either side of them.
 *
 * @param before absent if the facts begin a run
 * @param request present if they begin a run that was asked for under an idempotency key
 */
public record Commit(
        @Nullable RunState before,
        RunState after,
        List<JournalEntry> entries,
        List<FrameUsage> closedFrames,
        @Nullable IdempotentRequest request,
        List<CommitCondition> conditions,
        List<CommitEffect> effects) {
    public String runId() {
        return after.run().id();
    }

    public Commit with(List<CommitEffect> more) {
        return new Commit(
                before, after, entries, closedFrames, request, conditions, ImmutableCopies.plus(effects, more));
    }

    /** The waits that these facts open. */
    public List<OpenWait> openedWaits() {
        return after.waits().isEmpty()
                ? List.of()
                : after.waits().values().stream()
                        .filter(wait -> before == null || !before.waits().containsKey(wait.id()))
                        .toList();
    }

    /** The waits that stay open, and that these facts remind of or escalate. */
    public List<OpenWait> changedWaits() {
        return before == null || before.waits().isEmpty()
                ? List.of()
                : after.waits().values().stream()
                        .filter(wait ->
                                !before.waits().getOrDefault(wait.id(), wait).equals(wait))
                        .toList();
    }

    /** The waits that these facts answer, or that end with the run. */
    public List<OpenWait> closedWaits() {
        return before == null || before.waits().isEmpty()
                ? List.of()
                : before.waits().values().stream()
                        .filter(wait -> !after.waits().containsKey(wait.id()))
                        .toList();
    }

    /** Its entries without those that a fork has copied, which were news when their source had them. */
    public List<JournalEntry> newEntries() {
        for (int i = entries.size() - 1; before == null && i > 0; i--) {
            if (entries.get(i).fact() instanceof Fact.RunForked) {
                return Stream.concat(Stream.of(entries.get(0)), entries.stream().skip(i))
                        .toList();
            }
        }
        return entries;
    }

    public boolean endsRun() {
        return after.ending().isPresent() && !hadEnded();
    }

    /** Whether the run had ended before these facts, which then retry it. */
    public boolean hadEnded() {
        return before != null && before.ending().isPresent();
    }
}
