package dev.mortise.core.engine.admission;

import dev.mortise.core.engine.Claim;
import dev.mortise.core.threads.EngineThreads;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.IntConsumer;

/**
 * Runs the steps that are suspected of crashing the server in small groups. Those that come through are cleared, and after
 * another crash the group that ran is split again, until one step is alone.
 */
public final class Quarantine {
    private static final int GROUPS = 8;

    /** A slow suspect holds up the others for this long. One that has crashed the server alone must be told from them for certain. */
    private static final Duration FIRST_TURN = Duration.ofMinutes(2);

    private static final Duration LAST_TURN = Duration.ofMinutes(30);

    private final EngineThreads threads;
    private final Queue<Suspect> waiting = new PriorityQueue<>(
            Comparator.comparingInt(Suspect::largestGroup).reversed().thenComparingLong(Suspect::arrival));

    /** The size of group that each was promised, by its arrival. */
    private final Map<Long, Integer> running = new HashMap<>();

    private int mostAtOnce;
    private long arrivals;

    private record Suspect(Claim claim, IntConsumer start, long arrival) {
        int largestGroup() {
            int last = claim.crashes().smallestGroup();
            return last == 0 ? Integer.MAX_VALUE : partOf(last);
        }
    }

    public Quarantine(EngineThreads threads) {
        this.threads = threads;
    }

    /** @param start is called at the claim's turn, with the size of its group */
    public synchronized void admit(Claim claim, IntConsumer start) {
        waiting.add(new Suspect(claim, start, arrivals++));
        mostAtOnce = Math.max(running.isEmpty() ? 0 : mostAtOnce, waiting.size() + running.size());
        startSome();
    }

    private synchronized void release(long arrival) {
        running.remove(arrival);
        startSome();
    }

    private void startSome() {
        while (!waiting.isEmpty()) {
            int group = Math.min(partOf(mostAtOnce), waiting.element().largestGroup());
            if (running.size() >= running.values().stream().reduce(group, Math::min)) {
                return;
            }
            Suspect next = waiting.remove();
            long arrival = next.arrival();
            running.put(arrival, group);
            next.claim().whenEnded(() -> release(arrival));
            threads.after(next.claim().crashes().alone() == 0 ? FIRST_TURN : LAST_TURN, () -> release(arrival));
            next.start().accept(group);
        }
    }

    private static int partOf(int suspects) {
        return (suspects + GROUPS - 1) / GROUPS;
    }
}
