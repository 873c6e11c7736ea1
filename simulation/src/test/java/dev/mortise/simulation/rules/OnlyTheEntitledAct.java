package dev.mortise.simulation.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Wait;
import dev.mortise.simulation.application.Agents;
import dev.mortise.simulation.world.KnownRun;
import dev.mortise.simulation.world.People;
import dev.mortise.simulation.world.Person;
import dev.mortise.simulation.world.Rule;

/** Only its owner or an admin controls a run, only others of its tenant who are named approve, and every way to set a run going needs its role. */
final class OnlyTheEntitledAct implements Rule {
    @Override
    public void controlled(Person person, KnownRun run) {
        assertThat(person.oversees(run.owner()))
                .as("%s may control %s of %s", person, run, run.owner())
                .isTrue();
    }

    @Override
    public void answered(Person person, KnownRun run, Wait wait) {
        if (wait.roles().isEmpty()) {
            controlled(person, run);
        } else {
            assertThat(wait.roles().stream().anyMatch(person::hasRole)
                            || wait.persons().contains(person.name()))
                    .as("%s is named by %s", person, wait)
                    .isTrue();
            assertThat(person)
                    .as("who approved in %s", run)
                    .isNotSameAs(run.owner())
                    .matches(run.owner()::isColleagueOf, "is of the same tenant");
        }
    }

    @Override
    public void setGoing(Person person, KnownRun run) {
        assertThat(!run.agent().equals(Agents.TELLER) || person.hasRole(People.CLERK))
                .as("%s has the role for %s", person, run)
                .isTrue();
    }
}
