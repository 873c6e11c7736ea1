package dev.mortise.core.store.jdbc.table;

import dev.mortise.api.Failure;
import dev.mortise.api.User;
import dev.mortise.core.store.IdempotentRequest;
import dev.mortise.core.store.SignalStore;
import dev.mortise.core.store.codec.Codec;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.Sql;
import jakarta.json.JsonValue;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A row for each unused signal, and one for each idempotency key that a signal was sent under. */
public final class SignalTable implements SignalStore {
    private final Database database;

    /** The names of its components are stored. */
    record Body(User sender, JsonValue answer) {}

    public SignalTable(Database database) {
        this.database = database;
    }

    @Override
    public long add(
            String key,
            User sender,
            JsonValue answer,
            Instant now,
            Optional<IdempotentRequest> request,
            long allowance) {
        User plain = sender.withClaims(Map.of());
        byte[] body = Codec.encode(new Body(plain, answer));
        byte[] from = Codec.encode(plain);
        long size = (long) body.length + OVERHEAD_BYTES;
        return database.writeOrRefuse(sql -> {
            if (allowance < Long.MAX_VALUE
                    && sql.number("SELECT sum(size) FROM mortise_signals WHERE owner = ?", sender.id()) + size
                            > allowance) {
                throw Failure.permanent(
                        Failure.OVERLOADED,
                        "No question waits for this signal, and with it the user's unclaimed signals would pass "
                                + allowance
                                + " bytes (mortise.limits.unclaimed-signals). Send it when its question is asked, or withdraw others.");
            }
            long ordinal = database.dialect()
                    .insertNumbered(
                            sql,
                            "INSERT INTO mortise_signals (signal_key, created_at, body, owner, sender, size) VALUES (?, ?, ?, ?, ?, ?)",
                            key,
                            now,
                            body,
                            sender.id(),
                            from,
                            size);
            if (request.isEmpty()
                    || database.dialect()
                            .insertIfAbsent(
                                    sql,
                                    "INSERT INTO mortise_signal_requests VALUES (?, ?, ?, ?, ?)",
                                    sender.id(),
                                    request.get().key(),
                                    request.get().digest(),
                                    ordinal,
                                    now)) {
                return ordinal;
            }
            useUp(sql, ordinal);
            return sent(sql, sender, request.get()).orElseThrow();
        });
    }

    @Override
    public Optional<Long> sent(User sender, IdempotentRequest request) {
        return database.read(sql -> sent(sql, sender, request));
    }

    @Override
    public List<Signal> unused(String key) {
        return database
                .read(sql -> sql.list(
                        "SELECT ordinal, sender FROM mortise_signals WHERE signal_key = ? ORDER BY ordinal",
                        row -> Map.entry(row.getLong(1), Optional.ofNullable(row.getBytes(2))),
                        key))
                .stream()
                // Format 1 kept the sender in the body alone.
                .flatMap(row -> row
                        .getValue()
                        .map(sender -> Codec.decode(sender, User.class))
                        .or(() -> bodyOf(row.getKey()).map(Body::sender))
                        .map(sender -> new Signal(row.getKey(), sender))
                        .stream())
                .toList();
    }

    @Override
    public Optional<JsonValue> answerOf(long ordinal) {
        return bodyOf(ordinal).map(Body::answer);
    }

    @Override
    public int withdraw(String key, User sender) {
        List<List<Long>> own = unused(key).stream()
                .filter(signal -> signal.sender().id().equals(sender.id()))
                .map(signal -> List.of(signal.ordinal()))
                .toList();
        database.erase(sql -> sql.updateAll("DELETE FROM mortise_signals WHERE ordinal = ?", own));
        return own.size();
    }

    @Override
    public List<String> keysWithQuestions() {
        return database.read(
                sql -> sql.texts(
                        "SELECT DISTINCT signal_key FROM mortise_signals s WHERE EXISTS (SELECT 1 FROM mortise_waits w WHERE w.signal_key = s.signal_key)"));
    }

    @Override
    public List<Unclaimed> sentBy(String userId) {
        return database.read(sql -> sentBy(sql, userId));
    }

    /** Format 1 kept the sender in the body alone. */
    public static List<Unclaimed> sentBy(Sql sql, String userId) throws SQLException {
        return sql
                .list(
                        "SELECT ordinal, signal_key, created_at, body FROM mortise_signals WHERE owner = ? OR owner IS NULL ORDER BY ordinal",
                        row -> {
                            Body body = Codec.decode(row.getBytes(4), Body.class);
                            return body.sender().id().equals(userId)
                                    ? List.of(new Unclaimed(
                                            row.getLong(1), row.getString(2), Sql.instant(row, 3), body.answer()))
                                    : List.<Unclaimed>of();
                        },
                        userId)
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    void useUp(Sql sql, long ordinal) throws SQLException {
        if (sql.update("DELETE FROM mortise_signals WHERE ordinal = ?", ordinal) == 0) {
            throw Failure.permanent(Failure.CONFLICT, "The signal has answered another question.");
        }
    }

    private Optional<Body> bodyOf(long ordinal) {
        return database.read(sql -> sql.first(
                "SELECT body FROM mortise_signals WHERE ordinal = ?",
                row -> Codec.decode(row.getBytes(1), Body.class),
                ordinal));
    }

    private static Optional<Long> sent(Sql sql, User sender, IdempotentRequest request) throws SQLException {
        var earlier = sql.first(
                "SELECT request_hash, signal_ordinal FROM mortise_signal_requests WHERE owner = ? AND request_key = ?",
                row -> Map.entry(row.getString(1), row.getLong(2)),
                sender.id(),
                request.key());
        if (earlier.isPresent() && !earlier.get().getKey().equals(request.digest())) {
            throw IdempotentRequest.keyReused();
        }
        return earlier.map(Map.Entry::getValue);
    }
}
