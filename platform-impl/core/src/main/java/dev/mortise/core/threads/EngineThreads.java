package dev.mortise.core.threads;

import java.time.Duration;
import java.util.concurrent.Executor;

/** Decides when and on which thread the engine's work is done. */
public interface EngineThreads {
    /** Runs an attempt at a step, now or as soon as there is room. */
    void submit(Demand demand, Runnable attempt);

    /** Whether such an attempt would start at once. */
    boolean hasRoom(Demand demand);

    /** Runs a task once none of its user's attempts waits for room, so that their runs under way finish first. */
    void defer(Demand demand, Runnable task);

    /** How many attempts and deferred tasks wait for room. */
    int backlog();

    /** How many of those are one user's. */
    int backlogOf(String user);

    /** Whether work has had to wait seconds for a processor in so much of the past. */
    boolean stalledWithin(Duration time);

    /** Starts each task at once, for work that a step or a caller waits for. */
    Executor executor();

    /** Hands a task to the executor after a delay. */
    void after(Duration delay, Runnable task);

    /** Drops the deferred tasks, and waits this long at most for the attempts that were submitted. */
    void drain(Duration grace);

    /** Ends every thread. */
    void stop();
}
