package dev.mortise.core.dispatch.workflow;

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

    private final Store store;
    private final InstantSource clock;
    private volatile Instant lastOutage = Instant.MIN;

    AttemptLeases(Store store, InstantSource clock) {
        this.store = store;
        this.clock = clock;
    }

    static CommitEffect first(AttemptId attempt, Instant now) {
        return new CommitEffect.HoldLease(idOf(attempt), now.plus(TERM));
    }

    /** While the store was down nobody could renew, so after that every node gets a full term to do so. */
    boolean hasLapsed(AttemptId attempt) {
        Instant now = clock.instant();
        return now.isAfter(lastOutage.plus(TERM)) && !store.leases().isHeld(idOf(attempt), now);
    }

    /** Most attempts are over before their first renewal, and cost no further write. */
    void renew(List<Claim> claims) {
        Instant now = clock.instant();
        if (store.health().problem().isPresent()) {
            lastOutage = now;
        }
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
        store.leases().deleteLapsed(clock.instant());
    }

    private static List<String> idsOf(List<Claim> claims) {
        return claims.stream().map(claim -> idOf(claim.id())).toList();
    }

    private static String idOf(AttemptId attempt) {
        return Digests.of(attempt.runId() + " " + attempt.step() + " " + attempt.number());
    }
}
