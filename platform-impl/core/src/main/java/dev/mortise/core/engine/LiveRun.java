package dev.mortise.core.engine;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.machine.RunState;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A run while it is in memory. What is neither volatile nor concurrent is guarded by its lock. */
final class LiveRun {
    final String id;
    final ReentrantLock lock = new ReentrantLock();
    final RunCache cache = new RunCache();

    /** The attempts that this server is working on, by step. */
    final Map<String, Claim> claims = new ConcurrentHashMap<>(2);

    /** An attempt's commit that the store failed to take. Nothing else is committed before it. */
    @Nullable
    CommitBuilder unsaved;

    /** Any other commit that the store failed at. Its caller was told so, but it may have been made all the same. */
    volatile @Nullable CommitBuilder inDoubt;

    /** Whether this server has made an attempt at it lately. */
    boolean wasWorkedOn;

    boolean evicted;

    LiveRun(String id) {
        this.id = id;
    }

    RunState state() {
        return requireNonNull(cache.state, "state");
    }

    /** Whether this server's attempt at a step is still open in a state. */
    boolean isWorkingOn(String step, RunState state) {
        Claim claim = claims.get(step);
        return claim != null && claim.id().isOpenIn(state);
    }

    /** Forgets these attempts, and stops whatever they still do. */
    void abort(Predicate<Claim> which) {
        for (Claim claim : List.copyOf(claims.values())) {
            if (which.test(claim)) {
                claims.remove(claim.step.id());
                claim.abort.fire();
            }
        }
    }

    boolean isIdle() {
        return claims.isEmpty() && unsaved == null && inDoubt == null;
    }
}
