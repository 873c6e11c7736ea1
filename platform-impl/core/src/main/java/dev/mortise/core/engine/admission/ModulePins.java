package dev.mortise.core.engine.admission;

import dev.mortise.core.store.RunIndex;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/** Says which module versions runs still need. No version can be unloaded between a run's look at the catalog and its first commit. */
public final class ModulePins {
    private final RunIndex runs;
    private final ReadWriteLock lock = new ReentrantReadWriteLock();

    public ModulePins(RunIndex runs) {
        this.runs = runs;
    }

    /** How many runs that have not ended are pinned to each version. */
    public Map<String, Long> counts() {
        return holding(lock.writeLock(), runs::pinned);
    }

    /** Runs something that relies on the catalog's present modules until it has committed. */
    public <T> T whilePinning(Supplier<T> work) {
        return holding(lock.readLock(), work);
    }

    private static <T> T holding(Lock held, Supplier<T> work) {
        held.lock();
        try {
            return work.get();
        } finally {
            held.unlock();
        }
    }
}
