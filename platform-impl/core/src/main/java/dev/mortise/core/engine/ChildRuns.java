package dev.mortise.core.engine;

import dev.mortise.api.Run;
import dev.mortise.core.machine.fact.Ending;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.RunHeader;
import dev.mortise.core.store.RunSummary;
import java.util.List;

/** Stops the runs that are parts of another, such as a checking agent's, once nobody waits for them. */
public final class ChildRuns {
    private final RunLoader store;
    private final RunCoordinator driver;

    public ChildRuns(RunLoader store, RunCoordinator driver, BackgroundTasks chores) {
        this.store = store;
        this.driver = driver;
        driver.onCommit(commit -> {
            if (commit.endsRun() && commit.after().status() != Run.Status.COMPLETED) {
                String runId = commit.after().run().id();
                chores.later(() -> store.runs()
                        .parts(runId)
                        .forEach(part -> driver.change(part.id(), batch -> cancelIfOrphaned(store, batch))));
            }
        });
    }

    /** Cancels all parts of a run that has ended, at any depth, so that they can be erased with it. */
    public void cancelAfter(Run parent) {
        for (Run part : parent.status().hasEnded() ? store.runs().parts(parent.id()) : List.<Run>of()) {
            cancelAfter(part.status().hasEnded() ? part : RunSummary.of(driver.change(part.id(), ChildRuns::cancel)));
        }
    }

    /** A part looks at its parent before each step, so no crash between the two cancels lets it go on. */
    static boolean isOrphaned(RunLoader store, RunHeader run) {
        return run.parent() != null
                && store.runs()
                        .find(run.parent())
                        .map(Run::status)
                        .filter(status -> status.hasEnded() && status != Run.Status.COMPLETED)
                        .isPresent();
    }

    static Fact cancellation() {
        return new Fact.RunEnded(Ending.cancelled("the end of the run that it is a part of"));
    }

    private static void cancelIfOrphaned(RunLoader store, CommitBuilder batch) {
        if (isOrphaned(store, batch.state().run())) {
            cancel(batch);
        }
    }

    private static void cancel(CommitBuilder batch) {
        if (batch.state().ending().isEmpty()) {
            batch.add(cancellation());
        }
    }
}
