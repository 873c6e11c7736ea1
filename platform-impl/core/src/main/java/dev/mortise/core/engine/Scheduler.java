package dev.mortise.core.engine;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Executor;

/** Decides when and on which thread the engine's work is done. */
public interface Scheduler {
    /** Recovers what an earlier server left, and keeps the agenda from then on. */
    void start(Agenda agenda);

    /** Runs an attempt at a step, now or as soon as there is room. */
    void submit(Runnable attempt);

    /** Whether an attempt would have to wait for room. */
    boolean isFull();

    /** Takes up a run once no attempt waits for room, so that the runs under way finish first. */
    void defer(Runnable resumption);

    /** How many runs and attempts wait for room. */
    int backlog();

    /** Looks at the agenda no later than this. */
    void wakeBy(Instant time);

    /** Starts each task at once, for work that a step or a caller waits for. */
    Executor executor();

    /** Stops keeping the agenda, and waits this long at most for the attempts that were submitted. */
    void drain(Duration grace);

    /** Ends every thread. */
    void stop();
}
