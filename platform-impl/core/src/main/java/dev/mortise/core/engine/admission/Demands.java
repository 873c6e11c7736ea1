package dev.mortise.core.engine.admission;

import dev.mortise.core.engine.SessionHistories;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.RunHeader;
import dev.mortise.core.threads.Demand;

/** What runs ask of the engine's threads. */
public final class Demands {
    private Demands() {}

    public static Demand of(RunState state) {
        RunHeader run = state.run();
        long history = Math.min(state.historyBytes(), SessionHistories.DEFAULT_LIMIT);
        return new Demand(run.user().id(), run.id(), state.bytes() + history, run.parent() != null);
    }
}
