package dev.mortise.simulation.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.ModelRequest;
import dev.mortise.api.StepContext;
import dev.mortise.simulation.application.Agents;
import dev.mortise.simulation.application.Tools;
import dev.mortise.simulation.world.KnownRun;
import dev.mortise.simulation.world.Marks;
import dev.mortise.simulation.world.Rule;

/** An agent that masks, or works for one that does, is sent no personal data. What it masked reaches no model or caller, and neither does a user's token. */
final class MaskedDataStaysHidden implements Rule {
    @Override
    public void modelAsked(KnownRun run, ModelRequest request, StepContext context) {
        String sent = request.instructions() + " " + request.messages();
        served(run, sent);
        if (Agents.masks(run.agent(), context.agent())) {
            assertThat(sent)
                    .as("the request of %s in %s", context.agent(), run)
                    .doesNotContain(Marks.DOMAIN, Tools.PHONE);
        }
    }

    @Override
    public void served(KnownRun run, String text) {
        assertThat(text).as("what there is of %s", run).doesNotContain(Marks.TOKEN);
        assertThat(Marks.in(text, Marks.HIDDEN))
                .as("the masked addresses in %s", run)
                .isEmpty();
    }
}
