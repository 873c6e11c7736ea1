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
    public long add(String key, User sender, JsonValue answer, Instant now, Optional<IdempotentRequest> request) {
        byte[] body = Codec.encode(new Body(sender.withClaims(Map.of()), answer));
        return database.writeOrRefuse(sql -> {
            long ordinal = database.dialect()
                    .insertNumbered(
                            sql,
                            "INSERT INTO mortise_signals (signal_key, created_at, body) VALUES (?, ?, ?)",
                            key,
                            now,
                            body);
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
        return database.read(sql -> sql.list(
                "SELECT ordinal, body FROM mortise_signals WHERE signal_key = ? ORDER BY ordinal",
                row -> {
                    Body body = Codec.decode(row.getBytes(2), Body.class);
                    return new Signal(row.getLong(1), body.sender(), body.answer());
                },
                key));
    }

    @Override
    public List<String> keysWithQuestions() {
        return database.read(
                sql -> sql.texts(
                        "SELECT DISTINCT signal_key FROM mortise_signals s WHERE EXISTS (SELECT 1 FROM mortise_waits w WHERE w.signal_key = s.signal_key)"));
    }

    void useUp(Sql sql, long ordinal) throws SQLException {
        if (sql.update("DELETE FROM mortise_signals WHERE ordinal = ?", ordinal) == 0) {
            throw Failure.permanent(Failure.CONFLICT, "The signal has answered another question.");
        }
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
