package dev.mortise.core.store;

import dev.mortise.core.machine.fact.FactFormat;
import dev.mortise.core.machine.fact.JournalEntry;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Every run's facts. They are the truth about a run, and the store's indexes change in the same transaction as they do. */
public interface Journal {
    /** The commit was made on a state that is not the run's latest, so none of it was stored. */
    final class StaleCommit extends RuntimeException {
        private static final long serialVersionUID = 1;

        public StaleCommit(String runId) {
            super("Run " + runId + " has changed since it was read");
        }
    }

    /**
     * Appending the same commit again changes nothing, so it can be repeated when the store failed without saying whether
     * it was made.
     *
     * @throws StaleCommit if other facts have its sequence numbers, or its run has been erased
     * @throws Failure if one of its conditions does not hold, or its idempotency key is taken
     */
    void append(Commit commit);

    /** Whether a commit was made, though the store failed without saying so. */
    boolean contains(Commit commit);

    /**
     * The entries after a sequence number, from about this many commits at most, and from fewer if they are large. With
     * {@link Integer#MAX_VALUE}, all of them.
     *
     * @throws IllegalArgumentException if they are damaged, or newer than this version
     */
    List<JournalEntry> entries(String runId, long afterSeq, int commits);

    /** For each of these runs that exists, a number that grows with each of its commits. */
    Map<String, Long> versions(Set<String> runIds);

    /** Its format as text, for facts that are kept elsewhere. */
    FactFormat format();
}
