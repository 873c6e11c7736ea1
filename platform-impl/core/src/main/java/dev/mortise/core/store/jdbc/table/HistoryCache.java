package dev.mortise.core.store.jdbc.table;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.mortise.api.Message;
import dev.mortise.core.store.SessionId;
import dev.mortise.core.store.codec.Codec;
import dev.mortise.core.store.jdbc.sql.Database;
import jakarta.json.JsonValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What sessions' runs have said. It keeps those in use decoded, so that a run reads only what its last one added. */
public final class HistoryCache {
    private static final long MOST_STORED_BYTES = 16L << 20;
    private static final History EMPTY = new History(0, List.of(), Map.of(), 0, "");

    private final Database database;
    private final AtomicLong erasures = new AtomicLong();
    private final Cache<SessionId, History> recent = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MOST_STORED_BYTES)
            .<SessionId, History>weigher((session, history) -> (int) Math.min(history.bytes(), Integer.MAX_VALUE))
            .build();

    /**
     * What the runs before a position have left.
     *
     * @param unclaimed what their callers set in state and no step used, the latest for each name
     * @param bytes how large it is in the store
     * @param version of the session when it was read
     */
    public record History(
            long position, List<Message> messages, Map<String, JsonValue> unclaimed, long bytes, String version) {}

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Row(byte[] messages, byte @Nullable [] unclaimed) {}

    public HistoryCache(Database database) {
        this.database = database;
    }

    public History before(SessionId session, long position) {
        if (position == 0) {
            return EMPTY;
        }
        return requireNonNull(recent.asMap().compute(session, (id, known) -> {
            String version = version(id);
            boolean holds = known != null
                    && known.position() <= position
                    && known.version().equals(version);
            return extended(id, holds ? requireNonNull(known) : EMPTY, position, version);
        }));
    }

    /** Grows with each erasure on this server, after which a history that is held elsewhere must be asked for again. */
    public long erasures() {
        return erasures.get();
    }

    void forget(SessionId session) {
        recent.invalidate(session);
        erasures.incrementAndGet();
    }

    /** Changes if another node erases any of the session's runs, or the session, which may then begin anew. */
    private String version(SessionId session) {
        return !database.isShared()
                ? ""
                : database.read(sql -> sql.first(
                                "SELECT ordinal, erasures FROM mortise_sessions WHERE owner = ? AND id = ?",
                                row -> row.getLong(1) + " " + row.getLong(2),
                                session.owner(),
                                session.id()))
                        .orElse("");
    }

    private History extended(SessionId session, History known, long position, String version) {
        if (known.position() == position) {
            return known;
        }
        List<Row> rows = database.read(sql -> sql.list(
                "SELECT messages, unclaimed FROM mortise_transcripts WHERE owner = ? AND session_id = ? AND position >= ? AND position < ? ORDER BY position",
                row -> new Row(row.getBytes(1), row.getBytes(2)),
                session.owner(),
                session.id(),
                known.position(),
                position));
        List<Message> messages = new ArrayList<>(known.messages());
        Map<String, JsonValue> unclaimed = new HashMap<>(known.unclaimed());
        long bytes = known.bytes();
        for (Row row : rows) {
            messages.addAll(Codec.messages(row.messages()));
            bytes += row.messages().length;
            if (row.unclaimed() != null) {
                unclaimed.putAll(Codec.state(row.unclaimed()));
                bytes += row.unclaimed().length;
            }
        }
        return new History(
                position,
                Collections.unmodifiableList(messages),
                Collections.unmodifiableMap(unclaimed),
                bytes,
                version);
    }
}
