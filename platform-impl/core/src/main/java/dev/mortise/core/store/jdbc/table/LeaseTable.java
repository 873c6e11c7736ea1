package dev.mortise.core.store.jdbc.table;

import dev.mortise.core.store.Leases;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;

/** A row for each lease. One that nobody releases lapses, and is deleted later. */
public record LeaseTable(Database database) implements Leases {
    @Override
    public void hold(List<String> ids, Instant until) {
        database.change(sql -> hold(sql, ids, until));
    }

    void hold(Sql sql, List<String> ids, Instant until) throws SQLException {
        sql.updateAll(
                database.dialect()
                        .upsert("INSERT INTO mortise_leases (id, held_until) VALUES (?, ?)", "id", "held_until"),
                ids.stream().map(id -> List.<Object>of(id, until)).toList());
    }

    @Override
    public boolean isHeld(String id, Instant now) {
        return database.read(
                sql -> sql.exists("SELECT 1 FROM mortise_leases WHERE id = ? AND held_until > ?", id, now));
    }

    @Override
    public void release(List<String> ids) {
        database.change(sql -> sql.updateAll(
                "DELETE FROM mortise_leases WHERE id = ?",
                ids.stream().map(List::of).toList()));
    }

    @Override
    public void deleteLapsed(Instant now) {
        if (database.read(sql -> sql.exists("SELECT 1 FROM mortise_leases WHERE held_until <= ? LIMIT 1", now))) {
            database.change(sql -> sql.update("DELETE FROM mortise_leases WHERE held_until <= ?", now));
        }
    }
}
