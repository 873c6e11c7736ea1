package dev.mortise.core.store;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Counts of runs and model calls, by the hour. They name no user and hold no text, and outlive erasure. */
public interface StatisticsStore {
    /**
     * Runs that ended, or model calls that were made, in one hour, and that took about equally long.
     *
     * @param model absent for runs
     * @param band the same for like times, and greater for longer ones; negative if their time does not count
     * @param millis how long they took together
     */
    record Count(
            Instant hour,
            String tenant,
            String agent,
            @Nullable String model,
            int band,
            long count,
            long failed,
            long millis,
            long inputTokens,
            long outputTokens,
            BigDecimal cost) {}

    /** Passes on the counts of the hours that begin from one time up to another. */
    void read(Instant since, Instant until, Consumer<Count> reader);
}
