package dev.mortise.core.engine;

import dev.mortise.api.Failure;
import dev.mortise.api.Run;
import dev.mortise.core.engine.events.RunObserver;
import dev.mortise.core.engine.events.StoredEntries;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.JournalEntry;
import dev.mortise.core.store.Commit;
import dev.mortise.core.store.Store;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Loads runs from the store, and appends their commits. */
public final class RunRepository implements StoredEntries {
    private static final Logger LOG = Logger.getLogger(RunRepository.class.getName());

    private final Store store;
    private final RunObserver observer;
    private final InstantSource clock;
    private final UnaryOperator<Commit> withDeliveries;

    /** A state, and the entries that were read to reach it. */
    record Loaded(RunState state, List<JournalEntry> newEntries) {}

    public RunRepository(Store store, RunObserver observer, UnaryOperator<Commit> withDeliveries, InstantSource clock) {
        this.withDeliveries = withDeliveries;
        this.store = store;
        this.observer = observer;
        this.clock = clock;
    }

    public static Failure noSuchRun(String runId) {
        return Failure.permanent(Failure.NOT_FOUND, "There is no run '" + runId + "'.");
    }

    @Override
    public List<JournalEntry> entries(String runId, long afterSeq, int commits) {
        try {
            return store.journal().entries(runId, afterSeq, commits);
        } catch (IllegalArgumentException damaged) {
            throw unreadable(runId, damaged);
        }
    }

    /** The run as it was when its status or its waits last changed. */
    Optional<Run> summary(String runId) {
        return store.runs().find(runId);
    }

    /**
     * Folds the facts that follow a state, or all of them. A run that cannot be read is marked as failed, so that it holds up no other.
     *
     * @throws Failure if the run is gone or unreadable
     */
    Loaded load(String runId, @Nullable RunState known) {
        try {
            // The last known fact is read too, to tell a run that has not moved from one that has been erased.
            List<JournalEntry> entries =
                    store.journal().entries(runId, known == null ? 0 : known.seq() - 1, Integer.MAX_VALUE);
            if (entries.isEmpty()) {
                throw noSuchRun(runId);
            }
            return fold(known, known == null ? entries : entries.subList(1, entries.size()));
        } catch (IllegalArgumentException damaged) {
            if (store.runs().markUnreadable(runId, String.valueOf(damaged.getMessage()), clock.instant())) {
                LOG.log(
                        Level.SEVERE,
                        damaged,
                        () -> "Run " + runId + " cannot be read, and now shows as failed: " + damaged.getMessage());
            }
            throw unreadable(runId, damaged);
        }
    }

    void append(Commit commit) {
        long start = System.nanoTime();
        store.journal().append(withDeliveries.apply(commit));
        observer.committed(System.nanoTime() - start);
    }

    boolean contains(Commit commit) {
        return store.journal().contains(commit);
    }

    private static Loaded fold(@Nullable RunState known, List<JournalEntry> entries) {
        try {
            if (known == null) {
                return new Loaded(RunState.of(entries), entries);
            }
            RunState state = known;
            for (JournalEntry entry : entries) {
                state = state.apply(entry);
            }
            return new Loaded(state, entries);
        } catch (RuntimeException e) {
            throw new IllegalArgumentException("its journal is inconsistent. Delete the run, or restore a backup", e);
        }
    }

    private static Failure unreadable(String runId, IllegalArgumentException why) {
        return Failure.permanent(Failure.CONFLICT, "Run " + runId + " cannot be read: " + why.getMessage() + ".")
                .causedBy(why);
    }
}
