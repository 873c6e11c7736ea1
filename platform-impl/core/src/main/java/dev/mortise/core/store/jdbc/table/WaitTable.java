package dev.mortise.core.store.jdbc.table;

import dev.mortise.api.User;
import dev.mortise.api.Wait;
import dev.mortise.core.machine.OpenWait;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.store.Commit;
import dev.mortise.core.store.WaitIndex;
import dev.mortise.core.store.codec.Codec;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.PagedQuery;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A row for each open wait. */
public final class WaitTable implements WaitIndex, Projection {
    private static final DueRows EXPIRING =
            new DueRows("mortise_waits", "run_id", "expires_at", "expires_at IS NOT NULL", List.of());

    private final Database database;

    public WaitTable(Database database) {
        this.database = database;
    }

    @Override
    public Sql.Change project(Commit commit) {
        List<Sql.Change> changes = new ArrayList<>(0);
        for (OpenWait wait : commit.closedWaits()) {
            changes.add(sql ->
                    sql.update("DELETE FROM mortise_waits WHERE run_id = ? AND id = ?", wait.runId(), wait.id()));
        }
        for (OpenWait wait : commit.openedWaits()) {
            byte[] body = Codec.encode(wait);
            changes.add(sql -> sql.update(
                    "INSERT INTO mortise_waits (run_id, id, kind, owner, roles, signal_key, expires_at, outage, body) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    wait.runId(),
                    wait.id(),
                    wait.kind(),
                    wait.owner(),
                    NameLists.join(wait.roles()),
                    wait.signalKey().orElse(null),
                    wait.expiresAt().orElse(null),
                    wait.pause().outage(),
                    body));
        }
        return Sql.Change.all(changes);
    }

    /** This is {@link OpenWait#isFor} as a query. */
    @Override
    public Page<OpenWait> answerableBy(User user, Page.Request page) {
        List<String> rights = new ArrayList<>();
        List<Object> values = new ArrayList<>();
        if (user.hasRole(User.ADMIN)) {
            rights.add("roles = ''");
        } else {
            rights.add("(roles = '' AND owner = ?)");
            values.add(user.id());
        }
        for (String role : user.roles()) {
            rights.add(NameLists.holds("roles"));
            values.add(NameLists.join(List.of(role)));
        }
        return new PagedQuery("body", "mortise_waits", "ordinal")
                .sizedBy("length(body)")
                .whereIn("kind", List.of(Wait.APPROVAL, Wait.QUESTION))
                .whereAll("(" + String.join(" OR ", rights) + ")", values)
                .oldestFirst(database, page, WaitTable::read);
    }

    @Override
    public List<String> claimExpired(Instant now, Instant until, int most) {
        return EXPIRING.claim(database, now, until, most);
    }

    @Override
    public Optional<Instant> nextExpiry() {
        return database.read(sql -> sql.first(
                "SELECT expires_at FROM mortise_waits WHERE expires_at IS NOT NULL ORDER BY expires_at LIMIT 1",
                row -> Sql.instant(row, 1)));
    }

    @Override
    public List<OpenWait> withSignalKey(String key) {
        return database.read(sql ->
                sql.list("SELECT body FROM mortise_waits WHERE signal_key = ? ORDER BY ordinal", WaitTable::read, key));
    }

    @Override
    public List<String> outages() {
        return database.read(sql -> sql.texts("SELECT DISTINCT outage FROM mortise_waits WHERE outage IS NOT NULL"));
    }

    @Override
    public List<OpenWait> sleepingOn(String outage, int most) {
        return database.read(sql -> sql.list(
                "SELECT body FROM mortise_waits WHERE outage = ? ORDER BY ordinal LIMIT ?",
                WaitTable::read,
                outage,
                most));
    }

    @Override
    public Map<String, Long> countByKind() {
        return database
                .read(sql -> sql.list(
                        "SELECT kind, count(*) FROM mortise_waits GROUP BY kind",
                        row -> Map.entry(row.getString(1), row.getLong(2))))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static OpenWait read(ResultSet row) throws SQLException {
        return Codec.decode(row.getBytes(1), OpenWait.class);
    }
}
