package dev.mortise.core.threads;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.Map;

/** The part of the heap that large runs may hold while their steps run. It is not thread-safe. */
final class HeapShare {
    private final long limit;
    private final Map<String, Holding> byRun = new HashMap<>();
    private long held;

    private record Holding(int steps, long bytes) {
        static final Holding NONE = new Holding(0, 0);
    }

    HeapShare(long limit) {
        this.limit = limit;
    }

    /** A run that is larger than the whole share fits when it is alone. */
    boolean fits(Demand demand) {
        long others = held - byRun.getOrDefault(demand.runId(), Holding.NONE).bytes();
        return others == 0 || others + demand.bytes() <= limit;
    }

    /** @param steps 1 as a step starts, and -1 as it ends */
    void change(Demand demand, int steps) {
        Holding before = requireNonNullElse(byRun.remove(demand.runId()), Holding.NONE);
        held -= before.bytes();
        if (before.steps() + steps > 0) {
            var after = new Holding(before.steps() + steps, Math.max(before.bytes(), demand.bytes()));
            byRun.put(demand.runId(), after);
            held += after.bytes();
        }
    }
}
