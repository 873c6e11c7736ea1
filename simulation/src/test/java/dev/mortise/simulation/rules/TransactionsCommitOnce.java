package dev.mortise.simulation.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.StepContext;
import dev.mortise.simulation.world.KnownRun;
import dev.mortise.simulation.world.Rule;
import dev.mortise.simulation.world.World;
import java.util.HashSet;
import java.util.Set;

/** A transactional call that has committed never runs again in its run, and its receipt is erased with the run. */
final class TransactionsCommitOnce implements Rule {
    private final World world;
    private final Set<String> committed = new HashSet<>();

    TransactionsCommitOnce(World world) {
        this.world = world;
    }

    @Override
    public void toolRuns(KnownRun run, String tool, String label, StepContext context) {
        assertThat(committed)
                .as("what had committed when %s ran %s", run, label)
                .doesNotContain(run + label);
    }

    @Override
    public void committed(KnownRun run, String label) {
        assertThat(committed.add(run + label))
                .as("%s commits %s for the first time", run, label)
                .isTrue();
    }

    @Override
    public void allErased() {
        world.passTime();
        assertThat(world.rig.bank.rows()).as("the receipts that are left").isZero();
    }
}
