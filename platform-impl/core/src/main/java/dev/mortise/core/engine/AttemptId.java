package dev.mortise.core.engine;

import dev.mortise.core.machine.RunState;

/** One attempt at a step, of which the first has the number 1. */
public record AttemptId(String runId, String step, int number) {
    /** The latest that the state knows of. */
    public static AttemptId latest(RunState state, String step) {
        return new AttemptId(
                state.run().id(), step, state.stepStates().progress(step).attempt());
    }

    /** Whether it may still add facts. */
    public boolean isOpenIn(RunState state) {
        return state.isOpen(step, number);
    }
}
