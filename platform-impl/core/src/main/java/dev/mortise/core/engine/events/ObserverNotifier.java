package dev.mortise.core.engine.events;

import dev.mortise.core.machine.FrameUsage;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.JournalEntry;
import dev.mortise.core.store.Commit;
import dev.mortise.core.store.Store;
import dev.mortise.core.threads.BackgroundTasks;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Tells the observer of the waits, frames and runs that close.
 *
 * <p>What it was told just before a crash may never have left the process, while the spans inside those frames had. So
 * after a stop that was not clean, it is told again about the last frames and runs that closed.
 */
public record ObserverNotifier(Store store, StoredEntries journal, RunObserver observer, BackgroundTasks background) {
    /** Longer than the usual wait between two batches of spans. */
    private static final Duration IN_DOUBT = Duration.ofSeconds(10);

    private static final int MAX_IN_DOUBT = 10_000;

    public void afterCrash(Instant now) {
        if (observer != RunObserver.NONE) {
            List<String> inDoubt = store.runs().lastActive(IN_DOUBT, MAX_IN_DOUBT);
            background.later(() -> inDoubt.forEach(runId -> background.runQuietly(() -> reportAgain(runId, now))));
        }
    }

    public void committed(Commit commit) {
        Instant time = commit.entries().get(0).time();
        commit.closedWaits().forEach(wait -> observer.waitClosed(commit.after(), wait, time));
        commit.closedFrames().forEach(frameUsage -> observer.frameClosed(commit.after(), frameUsage, time));
        if (commit.endsRun()) {
            observer.runEnded(commit.after());
        }
    }

    private void reportAgain(String runId, Instant startedAt) {
        List<JournalEntry> entries = journal.entries(runId, 0, Integer.MAX_VALUE).stream()
                .filter(entry -> entry.time().isBefore(startedAt))
                .toList();
        if (entries.isEmpty()) {
            return;
        }
        Instant since = entries.get(entries.size() - 1).time().minus(IN_DOUBT);
        RunState state = RunState.of(entries.subList(0, 1));
        for (JournalEntry entry : entries.subList(1, entries.size())) {
            state = state.apply(entry);
            for (FrameUsage frameUsage : entry.time().isAfter(since) ? state.justClosed() : List.<FrameUsage>of()) {
                observer.frameClosed(state, frameUsage, entry.time());
            }
        }
        if (state.ending().isPresent()) {
            observer.runEnded(state);
        }
    }
}
