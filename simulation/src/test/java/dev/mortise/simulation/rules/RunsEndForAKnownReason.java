package dev.mortise.simulation.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Failure;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.simulation.world.KnownRun;
import dev.mortise.simulation.world.Rule;
import dev.mortise.simulation.world.World;
import java.util.List;
import java.util.Set;

/** Every run ends once its waits are answered, and none fails for a reason that the simulation did not give it. */
record RunsEndForAKnownReason(World world) implements Rule {
    private static final Set<String> REASONS = Set.of(
            Failure.FAILED,
            Failure.UNAVAILABLE,
            Failure.CONTEXT_TOO_LONG,
            Failure.REFUSED,
            "crashed",
            "check_failed",
            "user_limit");

    @Override
    public void read(KnownRun run, List<RunEvent> events) {
        if (run.status() == Run.Status.FAILED) {
            Run.Problem error = run.latest().error().orElseThrow();
            assertThat(error.code())
                    .as("the error of %s, \"%s\"", run, error.message())
                    .isIn(REASONS);
        }
    }

    @Override
    public void allAnswered() {
        assertThat(world.runs.present())
                .as("the runs")
                .allMatch(run -> run.status().hasEnded(), "has ended");
    }
}
