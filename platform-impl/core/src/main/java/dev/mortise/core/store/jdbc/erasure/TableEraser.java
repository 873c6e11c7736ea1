package dev.mortise.core.store.jdbc.erasure;

import dev.mortise.api.Failure;
import dev.mortise.core.store.Eraser;
import dev.mortise.core.store.SessionId;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.Sql;
import dev.mortise.core.store.jdbc.table.ReceiptSourceTable;
import dev.mortise.core.store.jdbc.table.ScopedStorage;
import dev.mortise.core.store.jdbc.table.SessionTable;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;

/** Erases from each table as {@link Table#ALL} says. */
public record TableEraser(Database database, SessionTable sessions, ReceiptSourceTable receiptSources)
        implements Eraser {
    private static final String IN_SESSION = " WHERE session_id = ? AND owner = ?";

    private record Located(String runId, SessionId session) {
        static final String SELECT = "SELECT id, owner, session_id FROM mortise_runs";

        static Located read(ResultSet row) throws SQLException {
            return new Located(row.getString(1), new SessionId(row.getString(2), row.getString(3)));
        }
    }

    @Override
    public void eraseRun(String runId, SessionId session) {
        Sql.Change summaries = SummaryErasure.after(runId, session, database);
        database.erase(sql -> {
            eraseWithTranscript(sql, new Located(runId, session));
            summaries.apply(sql);
        });
        database.awaitScrub();
    }

    @Override
    public void eraseSession(SessionId session) {
        database.erase(sql -> {
            sessions.lockForErasure(sql, session);
            sessions.requireIdle(sql, session);
            for (Located run : sql.list(Located.SELECT + IN_SESSION, Located::read, session.id(), session.owner())) {
                eraseWithChildren(sql, run.runId());
            }
            eraseIfEmpty(sql, session);
        });
        database.awaitScrub();
    }

    @Override
    public void moduleDataOf(String userId) {
        database.erase(sql -> sql.update("DELETE FROM mortise_storage WHERE scope = ?", ScopedStorage.scopeOf(userId)));
        database.awaitScrub();
    }

    @Override
    public int runsEndedBefore(Instant time, int most) {
        List<Located> old = database.read(sql -> sql.list(
                Located.SELECT + " WHERE created_at < ? AND ended_at < ? ORDER BY created_at LIMIT ?",
                Located::read,
                time,
                time,
                most));
        database.erase(sql -> {
            for (Table table : Table.all(Table.Expiring.class)) {
                sql.update("DELETE FROM " + table.name() + " WHERE created_at < ?", time);
            }
            for (Located run : old) {
                sessions.lockForErasure(sql, run.session());
                eraseIfEnded(sql, run.runId());
                eraseIfEmpty(sql, run.session());
            }
        });
        return old.size();
    }

    private void eraseWithTranscript(Sql sql, Located run) throws SQLException {
        SessionId session = run.session();
        sessions.lockForErasure(sql, session);
        eraseWithChildren(sql, run.runId());
        sql.update(
                "DELETE FROM mortise_transcripts" + IN_SESSION + " AND run_id = ?",
                session.id(),
                session.owner(),
                run.runId());
        eraseIfEmpty(sql, session);
    }

    /** The run may be gone already, as another's child. */
    private void eraseWithChildren(Sql sql, String runId) throws SQLException {
        if (!eraseIfEnded(sql, runId) && sql.exists(Located.SELECT + " WHERE id = ?", runId)) {
            throw Failure.permanent(Failure.CONFLICT, "Run " + runId + " has not ended. Wait for it, or cancel it.");
        }
        for (Located child : sql.list(Located.SELECT + " WHERE parent_id = ?", Located::read, runId)) {
            eraseWithTranscript(sql, child);
        }
    }

    private boolean eraseIfEnded(Sql sql, String runId) throws SQLException {
        boolean ended = sql.exists(
                Located.SELECT + " WHERE id = ? AND ended_at IS NOT NULL"
                        + database.dialect().forUpdate(),
                runId);
        if (!ended) {
            return false;
        }
        receiptSources.orderErasure(sql, runId);
        for (Table.OfRuns table : Table.all(Table.OfRuns.class)) {
            sql.update(
                    "DELETE FROM " + table.name() + " WHERE " + table.column() + " = ?",
                    table.keyOfRun().apply(runId));
        }
        return true;
    }

    private static void eraseIfEmpty(Sql sql, SessionId session) throws SQLException {
        if (!sql.exists(Located.SELECT + IN_SESSION + " LIMIT 1", session.id(), session.owner())) {
            for (Table.OfSessions table : Table.all(Table.OfSessions.class)) {
                sql.update(
                        "DELETE FROM " + table.name() + " WHERE " + table.column() + " = ? AND owner = ?",
                        session.id(),
                        session.owner());
            }
        }
    }
}
