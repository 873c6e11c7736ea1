package dev.mortise.discovery;

import dev.mortise.api.Agent;
import dev.mortise.api.Failure;
import dev.mortise.api.Hook;
import dev.mortise.api.Message;
import dev.mortise.api.Settings;
import dev.mortise.api.StepContext;
import java.util.List;
import java.util.Optional;

/** Stands in for the whole of an agent that {@linkplain Agent#needs() needs} settings which are not given. */
record MissingSettingsHook(List<String> keys) implements Hook {
    static Agent applyTo(Agent agent, Settings settings) {
        List<String> missing = agent.needs().stream()
                .filter(key -> settings.get(key).isEmpty())
                .toList();
        if (missing.isEmpty()) {
            return agent;
        }
        Agent.Builder standIn = Agent.named(agent.name())
                .description(agent.description())
                .rolesAllowed(agent.rolesAllowed().toArray(String[]::new))
                .hooks(new MissingSettingsHook(missing));
        // It has no triggers, since every run that they started would fail.
        return (agent.isPrivate() ? standIn.makePrivate() : standIn).build();
    }

    @Override
    public Optional<Message> beforeAgent(StepContext context) {
        throw Failure.permanent(
                Failure.INVALID,
                "Agent '" + context.agent() + "' is not set up. Set " + String.join(" and ", keys)
                        + ", and start the server again.");
    }
}
