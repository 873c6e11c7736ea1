package dev.mortise.core.engine.events;

import dev.mortise.api.RunRequest;
import dev.mortise.core.machine.FrameUsage;
import dev.mortise.core.machine.OpenWait;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.RunHeader;
import dev.mortise.core.step.StepObserver;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Watches runs. Its methods are called on the runs' own threads, so they must be quick and must not throw. */
public interface RunObserver extends StepObserver {
    RunObserver NONE = new RunObserver() {};

    /**
     * Chooses the trace of a run that is about to start.
     *
     * @param traceparent as {@link RunRequest} has it
     */
    default Optional<RunHeader.Trace> openTrace(
            String runId, String agent, boolean network, @Nullable String traceparent) {
        return Optional.empty();
    }

    /** A wait has been answered, has expired, or has ended with its run. */
    default void waitClosed(RunState run, OpenWait wait, Instant time) {}

    /** A member or a delegate has completed, or has ended with its run. After a crash, this may be told again. */
    default void frameClosed(RunState run, FrameUsage frameUsage, Instant time) {}

    /** After a crash, this may be told again. */
    default void runEnded(RunState run) {}

    /** A run's commit is on disk, this long after it was asked for. */
    default void committed(long nanos) {}

    /** Called once, as the engine is made. */
    default void watch(EngineGauges gauges) {}
}
