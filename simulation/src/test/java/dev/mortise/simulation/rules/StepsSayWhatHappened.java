package dev.mortise.simulation.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Run;
import dev.mortise.api.StepContext;
import dev.mortise.simulation.application.Tools;
import dev.mortise.simulation.world.KnownRun;
import dev.mortise.simulation.world.Rule;
import jakarta.json.JsonObject;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** A call is shown as made only if its tool ran, and as never made only if it did not. Nothing goes on in a run that has ended. */
final class StepsSayWhatHappened implements Rule {
    private static final Set<String> NEVER_MADE = Set.of("not_run", "denied", "refused");
    private static final Set<String> UNFINISHED = Set.of("pending", "queued", "running", "waiting");

    private final Set<String> made = new HashSet<>();

    @Override
    public void toolRuns(KnownRun run, String tool, String label, StepContext context) {
        made.add(run + label);
    }

    @Override
    public void stepsRead(KnownRun run, Collection<JsonObject> steps) {
        for (JsonObject step : steps) {
            String status = step.getString("status");
            if (run.status() == Run.Status.COMPLETED || run.status() == Run.Status.CANCELLED) {
                assertThat(status).as("%s of %s", step, run).isNotIn(UNFINISHED);
            }
            if (step.getString("kind").equals("tool")
                    && Tools.UNSAFE.contains(step.getString("name"))
                    && !run.isFork()) {
                boolean ran =
                        made.contains(run + step.getJsonObject("arguments").getString("label"));
                assertThat(status)
                        .as("%s of %s, which %s", step, run, ran ? "ran" : "did not run")
                        .isNotIn(ran ? NEVER_MADE : Set.of("completed"));
            }
        }
    }
}
