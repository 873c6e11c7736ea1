package dev.mortise.core.store.jdbc.table;

import dev.mortise.core.store.Leases;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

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
    public Optional<Instant> heldUntil(String id) {
        return database.read(
                sql -> sql.first("SELECT held_until FROM mortise_leases WHERE id = ?", row -> Sql.instant(row, 1), id));
    }

    @Override
    public void release(List<String> ids) {
        database.change(sql -> sql.updateAll(
                "DELETE FROM mortise_leases WHERE id = ?",
                ids.stream().map(List::of).toList()));
    }

    /** By key, since a scan would wait for the rows of a node that has frozen in a transaction. */
    @Override
    public void deleteLapsedBefore(Instant time) {
        List<List<Object>> lapsed = database.read(sql -> sql.list(
                "SELECT id FROM mortise_leases WHERE held_until < ?", row -> List.of(row.getString(1), time), time));
        if (!lapsed.isEmpty()) {
            database.change(sql -> sql.updateAll("DELETE FROM mortise_leases WHERE id = ? AND held_until < ?", lapsed));
        }
    }
}
