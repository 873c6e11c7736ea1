package dev.mortise.core.journal;

import dev.mortise.api.Failure;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Deletes runs and sessions from every table. */
public final class Eraser {
    private static final String IN_SESSION = " WHERE session_id = ? AND owner = ?";

    private final Database database;
    private final Histories histories;

    public Eraser(Database database, Histories histories) {
        this.database = database;
        this.histories = histories;
    }

    /** Erases a run that has ended, what it said in its session, and the session if nothing else is in it. */
    public void run(String runId, SessionId session) {
        erase(List.of(session), sql -> {
            if (!deleteIfEnded(sql, runId)) {
                throw Failure.permanent(
                        Failure.CONFLICT, "Run " + runId + " has not ended. Wait for it, or cancel it.");
            }
            sql.update(
                    "DELETE FROM mortise_transcripts" + IN_SESSION + " AND run_id = ?",
                    session.id(),
                    session.owner(),
                    runId);
            return deleteIfEmpty(sql, session);
        });
    }

    /** Erases a session whose runs have all ended, and those runs. */
    public void session(SessionId session) {
        erase(List.of(session), sql -> {
            SessionTable.requireIdle(sql, session);
            sql.update(
                    "DELETE FROM mortise_journal WHERE run_id IN (SELECT id FROM mortise_runs" + IN_SESSION + ")",
                    session.id(),
                    session.owner());
            sql.update("DELETE FROM mortise_runs" + IN_SESSION, session.id(), session.owner());
            return deleteIfEmpty(sql, session);
        });
    }

    /**
     * Erases the first runs that ended before a time, and the signals as old as that. A session keeps its whole
     * transcript until its last run goes.
     *
     * @return how many runs were erased
     */
    public int endedBefore(Instant time, int most) {
        var old = database.read(sql -> sql.list(
                "SELECT id, owner, session_id FROM mortise_runs WHERE created_at < ? AND ended_at < ? ORDER BY created_at LIMIT ?",
                row -> Map.entry(row.getString(1), new SessionId(row.getString(2), row.getString(3))),
                time,
                time,
                most));
        return erase(old.stream().map(Map.Entry::getValue).toList(), sql -> {
            sql.update("DELETE FROM mortise_signals WHERE created_at < ?", time);
            for (var run : old) {
                deleteIfEnded(sql, run.getKey());
                deleteIfEmpty(sql, run.getValue());
            }
            return old.size();
        });
    }

    private <T> T erase(List<SessionId> sessions, Sql.Work<T> work) {
        try {
            return database.erase(sql -> {
                for (SessionId session : sessions) {
                    SessionTable.lock(sql, session);
                }
                return work.on(sql);
            });
        } finally {
            sessions.forEach(histories::forget);
        }
    }

    private static boolean deleteIfEnded(Sql sql, String runId) throws SQLException {
        return sql.update("DELETE FROM mortise_runs WHERE id = ? AND ended_at IS NOT NULL", runId) > 0
                && sql.update("DELETE FROM mortise_journal WHERE run_id = ?", runId) >= 0;
    }

    private static boolean deleteIfEmpty(Sql sql, SessionId session) throws SQLException {
        boolean empty = sql.first(
                        "SELECT 1 FROM mortise_runs" + IN_SESSION + " LIMIT 1",
                        row -> true,
                        session.id(),
                        session.owner())
                .isEmpty();
        if (empty) {
            sql.update("DELETE FROM mortise_transcripts" + IN_SESSION, session.id(), session.owner());
            sql.update("DELETE FROM mortise_sessions WHERE id = ? AND owner = ?", session.id(), session.owner());
        }
        return empty;
    }
}
