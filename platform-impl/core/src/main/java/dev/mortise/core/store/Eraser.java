package dev.mortise.core.store;

import java.time.Instant;

/**
 * Deletes what users have left, from every table. A run's children go with it. Where the files are the server's own, all methods
 * but {@link #runsEndedBefore} return only once the bytes have been overwritten.
 */
public interface Eraser {
    /** Erases a run that has ended, what it said in its session, and the session if nothing else is in it. */
    void eraseRun(String runId, SessionId session);

    /** Erases a session whose runs have all ended, and those runs. */
    void eraseSession(SessionId session);

    /** Erases what modules keep about the user with this id. */
    void moduleDataOf(String userId);

    /**
     * Erases the first runs that ended before a time, and the signals as old as that. A session keeps its whole transcript
     * until its last run goes. A child run is left until it is old enough itself, since it may not have ended.
     *
     * @return how many runs were erased
     */
    int runsEndedBefore(Instant time, int most);
}
