package dev.mortise.core.engine.events;

import dev.mortise.core.machine.fact.JournalEntry;
import java.util.List;

/** Reads a run's journal. */
public interface StoredEntries {
    /**
     * The entries after a sequence number, from about this many commits at most.
     *
     * @throws Failure if they cannot be read
     */
    List<JournalEntry> entries(String runId, long afterSeq, int commits);
}
