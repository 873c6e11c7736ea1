package dev.mortise.core.engine;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.mortise.api.Run;
import dev.mortise.core.machine.RunState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The runs in memory. One stays only while an attempt at it is under way, so a run that waits costs no heap. */
final class LiveRuns {
    private static final long RECENT_BYTES = 16 << 20;
    private static final int BYTES_OF_ANY_RUN = 8 << 10;

    private final Map<String, LiveRun> runs = new ConcurrentHashMap<>();

    /** A run can leave memory between two of its steps, and the next may well come back here. */
    private final Cache<String, RunState> betweenSteps = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(RECENT_BYTES)
            .<String, RunState>weigher(
                    (id, state) -> (int) Math.min(BYTES_OF_ANY_RUN + state.bytes(), Integer.MAX_VALUE))
            .expireAfterWrite(Duration.ofMinutes(1))
            .build();

    /** Does something to a run that nothing else is done to meanwhile. */
    <T> T locked(String runId, Function<LiveRun, T> action) {
        while (true) {
            LiveRun live = runs.computeIfAbsent(runId, this::create);
            live.lock.lock();
            try {
                if (!live.evicted) {
                    return action.apply(live);
                }
            } finally {
                if (!live.evicted && live.isIdle() && live.lock.getHoldCount() == 1) {
                    evict(live);
                }
                live.lock.unlock();
            }
        }
    }

    /** Without its lock, so only what is volatile or concurrent may be read. */
    Optional<LiveRun> peek(String runId) {
        return Optional.ofNullable(runs.get(runId));
    }

    List<LiveRun> all() {
        return List.copyOf(runs.values());
    }

    private LiveRun create(String runId) {
        var live = new LiveRun(runId);
        live.cache.state = betweenSteps.asMap().remove(runId);
        live.wasWorkedOn = live.cache.state != null;
        return live;
    }

    private void evict(LiveRun live) {
        RunState last = live.cache.state;
        if (live.wasWorkedOn && last != null && last.status() == Run.Status.RUNNING) {
            betweenSteps.put(live.id, last);
        }
        live.evicted = true;
        runs.remove(live.id, live);
    }
}
