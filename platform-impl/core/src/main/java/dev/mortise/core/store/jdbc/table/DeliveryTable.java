package dev.mortise.core.store.jdbc.table;

import dev.mortise.core.service.data.Delivery;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.store.CommitEffect;
import dev.mortise.core.store.DeliveryStore;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.PagedQuery;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row for each event and each of its receivers. */
public record DeliveryTable(Database database) implements DeliveryStore {
    private static final String COLUMNS = "receiver, run_id, seq, type, status, tries, since, due_at, error";
    private static final String AGAIN =
            "UPDATE mortise_deliveries SET status = 'PENDING', tries = 0, since = ?, due_at = ? WHERE ";

    Sql.Change adding(CommitEffect.Deliver deliver, String runId) {
        return sql -> sql.update(
                "INSERT INTO mortise_deliveries (" + COLUMNS + ") VALUES (?, ?, ?, ?, 'PENDING', 0, ?, ?, NULL)",
                deliver.receiver(),
                runId,
                deliver.seq(),
                deliver.type(),
                deliver.time(),
                deliver.time());
    }

    /** It reads first, so that an idle server writes nothing. */
    @Override
    public List<Delivery> claim(String receiver, Instant now, Instant until, int most) {
        String due = "SELECT " + COLUMNS
                + ", ordinal FROM mortise_deliveries WHERE receiver = ? AND due_at <= ? ORDER BY due_at, ordinal LIMIT ?";
        if (!database.read(sql -> sql.exists(due, receiver, now, 1))) {
            return List.of();
        }
        return database.write(sql -> {
            List<Delivery> claimed =
                    sql.list(due + database.dialect().forUpdateSkipLocked(), DeliveryTable::read, receiver, now, most);
            sql.updateAll(
                    "UPDATE mortise_deliveries SET due_at = ? WHERE ordinal = ?",
                    claimed.stream()
                            .map(delivery -> List.<Object>of(until, delivery.id()))
                            .toList());
            return claimed;
        });
    }

    @Override
    public void tried(long id, Delivery.Status status, @Nullable Instant dueAt, @Nullable String error) {
        database.change(sql -> sql.update(
                "UPDATE mortise_deliveries SET status = ?, tries = tries + 1, due_at = ?, error = ? WHERE ordinal = ? AND status = 'PENDING'",
                status.name(),
                dueAt,
                error,
                id));
    }

    @Override
    public Page<Delivery> list(@Nullable String receiver, Delivery.@Nullable Status status, Page.Request page) {
        var query = new PagedQuery(COLUMNS, "mortise_deliveries", "ordinal")
                .where("status = ?", status == null ? null : status.name());
        return (receiver == null ? query : query.search("receiver = ?", List.of(receiver)))
                .newestFirst(database, page, DeliveryTable::read);
    }

    @Override
    public boolean sendAgain(long id, Instant now) {
        return database.write(sql -> sql.update(AGAIN + "ordinal = ?", now, now, id)) > 0;
    }

    @Override
    public void failOthers(Set<String> receivers, Instant before, String error) {
        String overdue = " WHERE status = 'PENDING' AND since < ?";
        database.read(sql -> sql.texts("SELECT DISTINCT receiver FROM mortise_deliveries" + overdue, before)).stream()
                .filter(receiver -> !receivers.contains(receiver))
                .forEach(gone -> database.change(sql -> sql.update(
                        "UPDATE mortise_deliveries SET status = 'FAILED', due_at = NULL, error = ?" + overdue
                                + " AND receiver = ?",
                        error,
                        before,
                        gone)));
    }

    @Override
    public int sendFailedAgain(@Nullable String receiver, Instant now) {
        return database.write(sql -> receiver == null
                ? sql.update(AGAIN + "status = 'FAILED'", now, now)
                : sql.update(AGAIN + "status = 'FAILED' AND receiver = ?", now, now, receiver));
    }

    private static Delivery read(ResultSet row) throws SQLException {
        return new Delivery(
                row.getLong("ordinal"),
                row.getString(1),
                row.getString(2),
                row.getLong(3),
                row.getString(4),
                Delivery.Status.valueOf(row.getString(5)),
                row.getInt(6),
                Sql.instant(row, 7),
                row.getObject(8) == null ? null : Sql.instant(row, 8),
                row.getString(9));
    }
}
