package dev.mortise.core.engine.followup;

import dev.mortise.api.Run;
import dev.mortise.core.engine.CommitBuilder;
import dev.mortise.core.engine.RunCoordinator;
import dev.mortise.core.machine.fact.Ending;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.RunHeader;
import dev.mortise.core.store.Commit;
import dev.mortise.core.store.RunIndex;
import dev.mortise.core.store.RunSummary;
import dev.mortise.core.threads.BackgroundTasks;
import java.util.List;

/** Stops the runs that work for another, such as a checking agent's, once nobody waits for them. */
public record ChildRuns(RunIndex runs, RunCoordinator coordinator, BackgroundTasks background) {
    private static final Ending ORPHANED = Ending.cancelledBecause("its parent run ended");

    public void committed(Commit commit) {
        if (commit.endsRun() && commit.after().status() != Run.Status.COMPLETED) {
            background.later(() -> runs.children(commit.runId())
                    .forEach(child -> coordinator.change(child.id(), this::cancelIfOrphaned)));
        }
    }

    /** Cancels all children of a run that has ended, at any depth, so that they can be erased with it. */
    public void cancelAllOf(Run parent) {
        for (Run child : parent.status().hasEnded() ? runs.children(parent.id()) : List.<Run>of()) {
            cancelAllOf(
                    child.status().hasEnded()
                            ? child
                            : RunSummary.of(coordinator.change(child.id(), commit -> commit.end(ORPHANED))));
        }
    }

    /** A child looks at its parent before each step, so no crash between the two cancels lets it go on. */
    public boolean isOrphaned(RunHeader run) {
        return run.parent() != null
                && runs.find(run.parent())
                        .map(Run::status)
                        .filter(status -> status.hasEnded() && status != Run.Status.COMPLETED)
                        .isPresent();
    }

    public static Fact cancellation() {
        return new Fact.RunEnded(ORPHANED);
    }

    private void cancelIfOrphaned(CommitBuilder commit) {
        if (isOrphaned(commit.state().run())) {
            commit.end(ORPHANED);
        }
    }
}
