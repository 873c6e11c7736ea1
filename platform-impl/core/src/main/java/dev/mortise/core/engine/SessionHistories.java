package dev.mortise.core.engine;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.mortise.core.machine.frame.ImmutableCopies;
import dev.mortise.core.store.SessionId;
import dev.mortise.core.store.SessionStore;
import jakarta.json.JsonValue;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What sessions' runs have said. It keeps those in use decoded, so that a run reads only what the one before it added. */
public final class SessionHistories {
    private static final long MAX_STORED_BYTES = 16L << 20;
    private static final History EMPTY = new History(0, "", new SessionStore.HistoryRange(List.of(), Map.of(), 0));

    private final SessionStore sessions;
    private final Cache<SessionId, History> recent = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_STORED_BYTES)
            .<SessionId, History>weigher(
                    (session, history) -> (int) Math.min(history.content().bytes(), Integer.MAX_VALUE))
            .expireAfterAccess(Duration.ofMinutes(10))
            .build();

    /**
     * What the runs before a position have left.
     *
     * @param version of the session when it was read
     */
    record History(long position, String version, SessionStore.HistoryRange content) {}

    public SessionHistories(SessionStore sessions) {
        this.sessions = sessions;
    }

    /**
     * It is read anew if anything in the session has been erased, by any node.
     *
     * @param held what the caller got last time, since a long history may not stay in the cache
     */
    History before(SessionId session, long position, @Nullable History held) {
        if (position == 0) {
            return EMPTY;
        }
        String version = sessions.version(session).orElse("");
        if (held != null && held.version().equals(version)) {
            return held;
        }
        History known = Optional.ofNullable(recent.getIfPresent(session))
                .filter(cached ->
                        cached.position() <= position && cached.version().equals(version))
                .orElse(EMPTY);
        var history = new History(
                position, version, join(known.content(), sessions.between(session, known.position(), position)));
        recent.put(session, history);
        return history;
    }

    private static SessionStore.HistoryRange join(SessionStore.HistoryRange earlier, SessionStore.HistoryRange later) {
        Map<String, JsonValue> unclaimed = new HashMap<>(earlier.unclaimed());
        unclaimed.putAll(later.unclaimed());
        return new SessionStore.HistoryRange(
                ImmutableCopies.plus(earlier.messages(), later.messages()),
                Collections.unmodifiableMap(unclaimed),
                earlier.bytes() + later.bytes());
    }
}
