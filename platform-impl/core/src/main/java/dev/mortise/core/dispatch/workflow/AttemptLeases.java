package dev.mortise.core.dispatch.workflow;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.mortise.core.engine.AttemptId;
import dev.mortise.core.engine.Claim;
import dev.mortise.core.json.Digests;
import dev.mortise.core.store.CommitEffect;
import dev.mortise.core.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;

/**
 * Tells an attempt whose node is at work from one whose node has died. A workflow engine delivers a step again for many
 * reasons, such as a roll-out, and to take over a live attempt would lose its outcome.
 */
final class AttemptLeases {
    static final Duration RENEWAL = Duration.ofSeconds(1);

    /** How long a silent node keeps its attempts. */
    private static final Duration TERM = Duration.ofSeconds(5);

    /** After the store has stalled or been away, every lease looks lapsed. A live node renews its own within this time. */
    private static final Duration SECOND_LOOK = Duration.ofSeconds(2);

    private static final Duration KEPT = Duration.ofMinutes(10);

    private final Store store;
    private final InstantSource clock;
    private final Cache<Lapse, Instant> firstSeen =
            Caffeine.newBuilder().executor(Runnable::run).expireAfterWrite(KEPT).build();

    private record Lapse(String id, Instant heldUntil) {}

    AttemptLeases(Store store, InstantSource clock) {
        this.store = store;
        this.clock = clock;
    }

    static CommitEffect first(AttemptId attempt, Instant now) {
        return new CommitEffect.HoldLease(idOf(attempt), now.plus(TERM));
    }

    boolean hasLapsed(AttemptId attempt) {
        Instant now = clock.instant();
        String id = idOf(attempt);
        return store.leases()
                .heldUntil(id)
                .map(until -> until.isBefore(now)
                        && firstSeen
                                .get(new Lapse(id, until), first -> now)
                                .plus(SECOND_LOOK)
                                .isBefore(now))
                .orElse(true);
    }

    /** A node that stops in good order releases its leases. */
    boolean wasNeverReleased(AttemptId attempt) {
        return store.leases().heldUntil(idOf(attempt)).isPresent();
    }

    /** Most attempts are over before their first renewal, and cost no further write. */
    void renew(List<Claim> claims) {
        Instant now = clock.instant();

        List<String> ids = idsOf(claims.stream()
                .filter(claim -> claim.time().plus(RENEWAL).isBefore(now))
                .toList());
        if (!ids.isEmpty()) {
            store.leases().hold(ids, now.plus(TERM));
        }
    }

    void release(List<Claim> claims) {
        if (!claims.isEmpty()) {
            store.leases().release(idsOf(claims));
        }
    }

    void deleteLapsed() {
        store.leases().deleteLapsedBefore(clock.instant().minus(KEPT));
    }

    private static List<String> idsOf(List<Claim> claims) {
        return claims.stream().map(claim -> idOf(claim.id())).toList();
    }

    private static String idOf(AttemptId attempt) {
        return Digests.of(attempt.runId() + " " + attempt.step() + " " + attempt.number());
    }
}
