package dev.mortise.simulation.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.ModelRequest;
import dev.mortise.api.Run;
import dev.mortise.api.StepContext;
import dev.mortise.simulation.world.KnownRun;
import dev.mortise.simulation.world.Person;
import dev.mortise.simulation.world.Rule;
import dev.mortise.simulation.world.World;
import java.util.List;

/** A person's list holds exactly their runs, whatever they are called now, and their runs hold nobody else's words. */
record UsersSeeOnlyTheirOwn(World world) implements Rule {
    @Override
    public void listed(Person person, List<Run> runs) {
        assertThat(runs.stream().map(run -> world.runs.get(run.id())))
                .as("the runs listed for %s", person)
                .containsExactlyInAnyOrderElementsOf(world.runs.present().stream()
                        .filter(run -> person.oversees(run.owner()))
                        .toList());
    }

    @Override
    public void modelAsked(KnownRun run, ModelRequest request, StepContext context) {
        served(run, request.messages().toString());
    }

    @Override
    public void served(KnownRun run, String text) {
        if (!run.owner().isAdmin()) {
            world.marks
                    .sourcesOf(text)
                    .forEach((mark, source) -> assertThat(source.owner())
                            .as("the owner of %s in %s", mark, run)
                            .isSameAs(run.owner()));
        }
    }
}
