package dev.mortise.core.store.jdbc.table;

import dev.mortise.api.Failure;
import dev.mortise.core.store.SessionId;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Deletes runs and sessions from every table. The runs that are parts of one go with it. */
public final class TableEraser {
    private static final String IN_SESSION = " WHERE session_id = ? AND owner = ?";

    private final Database database;
    private final HistoryCache histories;

    private record Located(String runId, SessionId session) {
        static final String SELECT = "SELECT id, owner, session_id FROM mortise_runs";

        static Located read(ResultSet row) throws SQLException {
            return new Located(row.getString(1), new SessionId(row.getString(2), row.getString(3)));
        }
    }

    public TableEraser(Database database, HistoryCache histories) {
        this.database = database;
        this.histories = histories;
    }

    /** Erases a run that has ended, what it said in its session, and the session if nothing else is in it. */
    public void run(String runId, SessionId session) {
        SummaryErasure summaries = SummaryErasure.after(runId, session, database);
        erase(transaction -> {
            transaction.runWithWords(new Located(runId, session));
            summaries.apply(transaction.sql);
        });
        database.awaitScrub();
    }

    /** Erases a session whose runs have all ended, and those runs. */
    public void session(SessionId session) {
        erase(transaction -> {
            transaction.lock(session);
            SessionTable.requireIdle(transaction.sql, session);
            for (Located run :
                    transaction.sql.list(Located.SELECT + IN_SESSION, Located::read, session.id(), session.owner())) {
                transaction.run(run);
            }
            transaction.sessionIfEmpty(session);
        });
        database.awaitScrub();
    }

    /**
     * Erases the first runs that ended before a time, and the signals as old as that. A session keeps its whole transcript
     * until its last run goes. A part of a run is left to come of age by itself, since it may not have ended.
     *
     * @return how many runs were erased
     */
    public int endedBefore(Instant time, int most) {
        List<Located> old = database.read(sql -> sql.list(
                Located.SELECT + " WHERE created_at < ? AND ended_at < ? ORDER BY created_at LIMIT ?",
                Located::read,
                time,
                time,
                most));
        erase(transaction -> {
            transaction.sql.update("DELETE FROM mortise_signals WHERE created_at < ?", time);
            transaction.sql.update("DELETE FROM mortise_signal_requests WHERE created_at < ?", time);
            for (Located run : old) {
                transaction.lock(run.session());
                transaction.rowsIfEnded(run.runId());
                transaction.sessionIfEmpty(run.session());
            }
        });
        return old.size();
    }

    private interface Erasure {
        void in(Transaction transaction) throws SQLException;
    }

    private void erase(Erasure erasure) {
        Set<SessionId> touched = ConcurrentHashMap.newKeySet();
        try {
            database.erase(sql -> {
                erasure.in(new Transaction(sql, touched));
                return true;
            });
        } finally {
            touched.forEach(histories::forget);
        }
    }

    private record Transaction(Sql sql, Set<SessionId> touched) {
        void lock(SessionId session) throws SQLException {
            touched.add(session);
            SessionTable.lockForErasure(sql, session);
        }

        void runWithWords(Located run) throws SQLException {
            lock(run.session());
            run(run);
            sql.update(
                    "DELETE FROM mortise_transcripts" + IN_SESSION + " AND run_id = ?",
                    run.session().id(),
                    run.session().owner(),
                    run.runId());
            sessionIfEmpty(run.session());
        }

        /** The run may be gone already, as a part of another. */
        void run(Located run) throws SQLException {
            if (!rowsIfEnded(run.runId())
                    && !sql.list(Located.SELECT + " WHERE id = ?", Located::read, run.runId())
                            .isEmpty()) {
                throw Failure.permanent(
                        Failure.CONFLICT, "Run " + run.runId() + " has not ended. Wait for it, or cancel it.");
            }
            for (Located part : sql.list(Located.SELECT + " WHERE parent_id = ?", Located::read, run.runId())) {
                runWithWords(part);
            }
        }

        boolean rowsIfEnded(String runId) throws SQLException {
            boolean ended = sql.update("DELETE FROM mortise_runs WHERE id = ? AND ended_at IS NOT NULL", runId) > 0;
            if (ended) {
                sql.update("DELETE FROM mortise_journal WHERE run_id = ?", runId);
                sql.update("DELETE FROM mortise_storage WHERE scope = ?", StorageTable.scopeOfRun(runId));
            }
            return ended;
        }

        void sessionIfEmpty(SessionId session) throws SQLException {
            if (sql.first(
                            "SELECT 1 FROM mortise_runs" + IN_SESSION + " LIMIT 1",
                            row -> true,
                            session.id(),
                            session.owner())
                    .isEmpty()) {
                sql.update("DELETE FROM mortise_transcripts" + IN_SESSION, session.id(), session.owner());
                sql.update("DELETE FROM mortise_sessions WHERE id = ? AND owner = ?", session.id(), session.owner());
            }
        }
    }
}
