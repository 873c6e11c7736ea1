package dev.mortise.core.engine;

import static java.util.Objects.requireNonNull;

import dev.mortise.api.Message;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.step.StepAttempt;
import dev.mortise.core.store.jdbc.table.HistoryCache;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A run while it is in memory. What is neither volatile nor concurrent is guarded by its lock. */
final class LiveRun {
    final String id;
    final ReentrantLock lock = new ReentrantLock();

    /** The attempts that this server is working on, by step. */
    final Map<String, StepAttempt> attempts = new HashMap<>();

    /** As of its last commit; absent until it is loaded or begun. */
    volatile @Nullable RunState state;

    volatile @Nullable SessionHistory history;

    final Map<String, Message> reviewedMessages = new ConcurrentHashMap<>(0);

    /** A step's commit that the store failed to take. Nothing else is committed before it. */
    @Nullable
    CommitBuilder unsaved;

    /** Any other commit that the store failed at. Its caller was told so, but it may have been made all the same. */
    volatile @Nullable CommitBuilder inDoubt;

    boolean evicted;

    /** The session's history, and how many erasures this server had made before it was read. */
    record SessionHistory(HistoryCache.History history, long erasures) {}

    LiveRun(String id) {
        this.id = id;
    }

    RunState state() {
        return requireNonNull(state, "state");
    }
}
