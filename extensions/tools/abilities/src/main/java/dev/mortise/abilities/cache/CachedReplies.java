package dev.mortise.abilities.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Part;
import java.time.Instant;
import java.util.Optional;

/** Replies up to a total size. Those that are least likely to be asked for again make room. */
final class CachedReplies {
    private static final int OVERHEAD = 500;

    record Kept(ModelResponse reply, String runId, Instant time) {}

    private final Cache<String, Kept> byFingerprint;

    CachedReplies(long characters) {
        // Evicting on the caller's thread leaves no task behind when the module stops.
        byFingerprint = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(characters)
                .weigher((String fingerprint, Kept kept) -> sizeOf(kept.reply()))
                .build();
    }

    /** @param since given on each read, because each agent has its own lifetime for replies, which can change */
    Optional<Kept> get(String fingerprint, Instant since) {
        return Optional.ofNullable(byFingerprint.getIfPresent(fingerprint))
                .filter(kept -> kept.time().isAfter(since));
    }

    void put(String fingerprint, ModelResponse reply, String runId, Instant now) {
        byFingerprint.put(fingerprint, new Kept(reply, runId, now));
    }

    private static int sizeOf(ModelResponse reply) {
        return OVERHEAD
                + reply.message().parts().stream()
                        .mapToInt(
                                part -> (part instanceof Part.Opaque opaque ? opaque.data() : part.toString()).length())
                        .sum();
    }
}
