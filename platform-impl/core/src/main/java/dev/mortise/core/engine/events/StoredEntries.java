package dev.mortise.core.engine.events;
import java.util.List;
import dev.mortise.core.machine.fact.JournalEntry;

/** Reads a run's journal. */
public interface StoredEntries {
    /**
     * The entries after a sequence number, from about this many commits at most.
     *
     * @throws Failure if they cannot be read
     */
    List<JournalEntry> entries(String runId, long afterSeq, int commits);
}
