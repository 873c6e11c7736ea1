package dev.mortise.core.store.jdbc.table;

import dev.mortise.core.store.jdbc.sql.Database;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * The runs whose workflows have yet to see their latest facts. A row is written with those facts, and goes only when a
 * workflow has read them, so neither a crash nor the workflow engine can lose a wake-up.
 */
public final class DueWorkTable {
    /** How long a wake-up that was sent is given to arrive. */
    static final Duration PATIENCE = Duration.ofSeconds(5);

    private final Database database;

    public DueWorkTable(Database database) {
        this.database = database;
    }

    /** Notes which scheduler serves the store. A distributed one that is new to it gets every run that needs no answer first. */
    public void handOver(String scheduler) {
        database.write(sql -> {
            if (sql.update("UPDATE mortise_server SET scheduler = ? WHERE scheduler <> ?", scheduler, scheduler) > 0) {
                sql.update("DELETE FROM mortise_wakeups");
                if (database.isShared()) {
                    sql.update("""
                            INSERT INTO mortise_wakeups SELECT id, 0, 0 FROM mortise_runs WHERE ended_at IS NULL
                            AND (status <> 'WAITING' OR id IN (SELECT run_id FROM mortise_waits WHERE expires_at IS NOT NULL))
                            ON CONFLICT DO NOTHING""");
                }
            }
            return true;
        });
    }

    /** Takes those that are to be sent again, which no other node will then take for a while. */
    public List<String> overdue(Instant now, int most) {
        return database.write(sql -> sql.list("""
                UPDATE mortise_wakeups SET due_at = ? WHERE run_id IN
                (SELECT run_id FROM mortise_wakeups WHERE due_at <= ? ORDER BY due_at LIMIT ? FOR UPDATE SKIP LOCKED)
                RETURNING run_id""", row -> row.getString(1), now.plus(PATIENCE), now, most));
    }

    /** A workflow has read the run's facts up to this one. */
    public void seen(String runId, long seq) {
        database.write(sql -> sql.update("DELETE FROM mortise_wakeups WHERE run_id = ? AND seq <= ?", runId, seq));
    }

    /** How many runs wait for their workflow or for their session. */
    public int backlog() {
        return database.read(sql -> sql.list("""
                SELECT count(*) FROM
                (SELECT run_id FROM mortise_wakeups UNION SELECT id FROM mortise_runs WHERE status = 'QUEUED') waiting""", row -> row.getInt(1))).get(0);
    }
}
