package dev.mortise.core.engine.followup;

import dev.mortise.core.engine.RunCoordinator;
import dev.mortise.core.machine.OpenWait;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.step.StepRunner;
import dev.mortise.core.store.WaitIndex;
import dev.mortise.core.threads.BackgroundTasks;

/** Wakes the runs that sleep on an outage soon after it has ended, a growing number each second. */
public record OutageSleepers(
        WaitIndex waits, RunCoordinator coordinator, StepRunner steps, BackgroundTasks background) {
    public void wakeSome() {
        for (String outage : waits.outages()) {
            background.each(waits.sleepingOn(outage, steps.sleepersToWake(outage)), this::wake);
        }
    }

    private void wake(OpenWait sleep) {
        coordinator.changeOrFail(sleep.runId(), commit -> {
            if (commit.state().waits().containsKey(sleep.id())) {
                commit.add(new Fact.WaitClosed(sleep.id(), sleep.pause().fallback(), null, false));
            }
        });
    }
}
