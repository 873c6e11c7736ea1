package dev.mortise.abilities.cache;

import dev.mortise.api.ModelResponse;
import dev.mortise.api.Part;
import java.time.Instant;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The latest replies, up to a total size. The oldest make room. */
final class CachedReplies {
    private static final int OVERHEAD = 500;

    record Kept(ModelResponse reply, String runId, Instant time, long size) {}

    private final Map<String, Kept> oldestFirst = new LinkedHashMap<>();
    private final long capacity;
    private long size;

    CachedReplies(long characters) {
        capacity = characters;
    }

    synchronized Optional<Kept> get(String fingerprint, Instant since) {
        return Optional.ofNullable(oldestFirst.get(fingerprint))
                .filter(kept -> kept.time().isAfter(since));
    }

    synchronized void put(String fingerprint, ModelResponse reply, String runId, Instant now) {
        var kept = new Kept(reply, runId, now, sizeOf(reply));
        Kept replaced = oldestFirst.remove(fingerprint);
        oldestFirst.put(fingerprint, kept);
        size += kept.size() - (replaced == null ? 0 : replaced.size());
        for (Iterator<Kept> all = oldestFirst.values().iterator(); size > capacity; all.remove()) {
            size -= all.next().size();
        }
    }

    private static long sizeOf(ModelResponse reply) {
        return OVERHEAD
                + reply.message().parts().stream()
                        .mapToLong(
                                part -> (part instanceof Part.Opaque opaque ? opaque.data() : part.toString()).length())
                        .sum();
    }
}
