package dev.mortise.core.store;

/** The runs that format 1 stored, which had no title, could not be searched and were not counted. */
public interface OlderRuns {
    /** Indexes and counts the latest few that are left, each once however many nodes do so, and says whether there were any. */
    boolean indexSome();
}
