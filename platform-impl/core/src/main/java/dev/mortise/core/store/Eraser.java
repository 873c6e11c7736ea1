package dev.mortise.core.store;

import dev.mortise.core.service.data.AuditEntry;
import dev.mortise.core.service.data.ErasedCounts;
import java.time.Instant;

/**
 * Deletes what users have left, from every table. A run's children go with it. Where the files are the server's own, all methods
 * but those that erase some runs of many return only once the bytes have been overwritten. An entry of the audit log is stored with its erasure.
 */
public interface Eraser {
    /** Erases a run that has ended, what it said in its session, and the session if nothing else is in it. */
    void eraseRun(String runId, SessionId session, AuditEntry entry);

    /** Erases a session whose runs have all ended, and those runs. */
    void eraseSession(SessionId session, AuditEntry entry);

    /** Erases what modules keep about the user with this id. */
    void moduleDataOf(String userId, AuditEntry entry);

    /** Stores that a user is to be erased, as an item of {@link DueWork}, and says how much they have now. */
    ErasedCounts orderErasureOf(String userId, DueWork.Item order, AuditEntry entry);

    /** Erases some of a user's runs that have ended, with each session that is then empty, and says how many. */
    int endedRunsOf(String userId, int most);

    /** Erases all else that a user has: their signals, and what is kept about them. */
    void restOf(String userId);

    /**
     * Erases the first runs that ended before a time, and the signals as old as that. A session keeps its whole transcript
     * until its last run goes. A child run is left until it is old enough itself, since it may not have ended.
     *
     * @return how many runs were erased
     */
    int runsEndedBefore(Instant time, int most);
}
