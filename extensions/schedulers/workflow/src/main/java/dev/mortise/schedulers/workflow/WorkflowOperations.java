package dev.mortise.schedulers.workflow;

import dev.mortise.spi.Plan;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What the workflow needs of an engine, for one run. Each is deterministic under replay.
 *
 * @param <T> the engine's handle on something that will be done
 */
public interface WorkflowOperations<T> {
    T plan();

    T perform(String step);

    T timer(Duration delay);

    /** Done at the next wake-up, or at once if one has come since the last was done. */
    T wakeUp();

    void awaitAny(List<T> tasks);

    boolean isDone(T task);

    /** What an activity returned; empty if it failed. */
    Optional<Plan> result(T activity);

    /** In milliseconds since 1970. */
    long now();
}
