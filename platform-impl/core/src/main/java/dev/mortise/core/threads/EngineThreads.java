package dev.mortise.core.threads;

import java.time.Duration;
import java.util.concurrent.Executor;

/** Decides when and on which thread the engine's work is done. */
public interface EngineThreads {
    /** Runs an attempt at a step, now or as soon as there is room. */
    void submit(Runnable attempt);

    /** Whether an attempt would have to wait for room. */
    boolean isFull();

    /** Runs a task once no attempt waits for room, so that the runs under way finish first. */
    void defer(Runnable task);

    /** How many attempts and deferred tasks wait for room. */
    int backlog();

    /** Starts each task at once, for work that a step or a caller waits for. */
    Executor executor();

    /** Hands a task to the executor after a delay. */
    void after(Duration delay, Runnable task);

    /** Drops the deferred tasks, and waits this long at most for the attempts that were submitted. */
    void drain(Duration grace);

    /** Ends every thread. */
    void stop();
}
