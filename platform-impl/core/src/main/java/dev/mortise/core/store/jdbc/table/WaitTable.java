package dev.mortise.core.store.jdbc.table;

import dev.mortise.api.Failure;
import dev.mortise.api.User;
import dev.mortise.api.Wait;
import dev.mortise.core.machine.OpenWait;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.store.Commit;
import dev.mortise.core.store.codec.Codec;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.PagedQuery;
import dev.mortise.core.store.jdbc.sql.Sql;
import jakarta.json.JsonValue;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The open waits of all runs, and the signals that wait for a question. */
public final class WaitTable {
    private final Database database;

    /** An answer that was sent under a key, with its place in the order of arrival. */
    public record Signal(long ordinal, User sender, JsonValue answer) {}

    record SignalBody(User sender, JsonValue answer) {}

    public WaitTable(Database database) {
        this.database = database;
    }

    /** Those that the user may answer, oldest first. */
    public Page<Wait> answerableBy(User user, Page.Request page) {
        List<String> rights = new ArrayList<>();
        List<Object> values = new ArrayList<>();
        if (user.hasRole(User.ADMIN)) {
            rights.add("roles = ''");
        } else {
            rights.add("(roles = '' AND owner = ?)");
            values.add(user.id());
        }
        for (String role : user.roles()) {
            rights.add(PagedQuery.holds("roles"));
            values.add(Projection.joined(List.of(role)));
        }
        return new PagedQuery("body", "mortise_waits")
                .whereIn("kind", List.of(Wait.APPROVAL, Wait.QUESTION))
                .whereAll("(" + String.join(" OR ", rights) + ")", values)
                .oldestFirst(database, page, row -> Codec.decode(row.getBytes(1), OpenWait.class));
    }

    /** The runs of the first waits whose time has come. */
    public List<String> expired(Instant now, int most) {
        return database.read(sql -> sql.list(
                "SELECT run_id FROM mortise_waits WHERE expires_at <= ? ORDER BY expires_at LIMIT ?",
                row -> row.getString(1),
                now,
                most));
    }

    public Optional<Instant> nextExpiry() {
        return database.read(sql -> sql.first(
                "SELECT expires_at FROM mortise_waits WHERE expires_at IS NOT NULL ORDER BY expires_at LIMIT 1",
                row -> Sql.instant(row, 1)));
    }

    /** Oldest first. */
    public List<OpenWait> correlatedBy(String key) {
        return database.read(sql -> sql.list(
                "SELECT body FROM mortise_waits WHERE signal_key = ? ORDER BY ordinal",
                row -> Codec.decode(row.getBytes(1), OpenWait.class),
                key));
    }

    /**
     * Stores a signal, unless its sender has sent it before under the same idempotency key.
     *
     * @return its ordinal
     */
    public long keep(String key, User sender, JsonValue answer, Instant now, Optional<JournalTable.Request> request) {
        byte[] body = Codec.encode(new SignalBody(sender.withClaims(Map.of()), answer));
        return database.write(sql -> {
            long ordinal = sql.list(
                            "INSERT INTO mortise_signals (signal_key, created_at, body) VALUES (?, ?, ?) RETURNING ordinal",
                            row -> row.getLong(1),
                            key,
                            now,
                            body)
                    .get(0);
            if (request.isEmpty()
                    || sql.update(
                                    "INSERT INTO mortise_signal_requests VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                                    sender.id(),
                                    request.get().key(),
                                    request.get().digest(),
                                    ordinal,
                                    now)
                            > 0) {
                return ordinal;
            }
            sql.update("DELETE FROM mortise_signals WHERE ordinal = ?", ordinal);
            return sent(sql, sender, request.get()).orElseThrow();
        });
    }

    /**
     * The ordinal of the signal that was sent under an idempotency key.
     *
     * @throws Failure if that was a different signal
     */
    public Optional<Long> sent(User sender, JournalTable.Request request) {
        return database.read(sql -> sent(sql, sender, request));
    }

    private static Optional<Long> sent(Sql sql, User sender, JournalTable.Request request) throws SQLException {
        var earlier = sql.first(
                "SELECT request_hash, signal_ordinal FROM mortise_signal_requests WHERE owner = ? AND request_key = ?",
                row -> Map.entry(row.getString(1), row.getLong(2)),
                sender.id(),
                request.key());
        if (earlier.isPresent() && !earlier.get().getKey().equals(request.digest())) {
            throw RunTable.keyReused();
        }
        return earlier.map(Map.Entry::getValue);
    }

    /** Oldest first. */
    public List<Signal> signals(String key) {
        return database.read(sql -> sql.list(
                "SELECT ordinal, body FROM mortise_signals WHERE signal_key = ? ORDER BY ordinal",
                row -> {
                    SignalBody body = Codec.decode(row.getBytes(2), SignalBody.class);
                    return new Signal(row.getLong(1), body.sender(), body.answer());
                },
                key));
    }

    /** The keys that have both a signal and a question, as a crash between the two can leave them. */
    public List<String> matchedKeys() {
        return database.read(sql -> sql.list(
                "SELECT DISTINCT signal_key FROM mortise_signals s WHERE EXISTS (SELECT 1 FROM mortise_waits w WHERE w.signal_key = s.signal_key)",
                row -> row.getString(1)));
    }

    /** Uses a signal up with the commit that it answers, and refuses that if another has taken it. */
    public static Commit.Rider taking(Signal signal) {
        return sql -> {
            if (sql.update("DELETE FROM mortise_signals WHERE ordinal = ?", signal.ordinal()) == 0) {
                throw Failure.permanent(Failure.CONFLICT, "The signal has answered another question.");
            }
        };
    }

    public Map<String, Long> countByKind() {
        return database
                .read(sql -> sql.list(
                        "SELECT kind, count(*) FROM mortise_waits GROUP BY kind",
                        row -> Map.entry(row.getString(1), row.getLong(2))))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
