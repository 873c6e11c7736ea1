package dev.mortise.core.catalog;

import dev.mortise.api.Trigger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A trigger with the agent that it starts. */
public record TriggerDefinition(Origin origin, String agent, Trigger trigger, Optional<Schedule> schedule) {
    public String name() {
        return trigger.name();
    }

    /** @throws InvalidDefinitions with all that is wrong with the agents' triggers */
    static Map<String, TriggerDefinition> allOf(
            Collection<AgentDefinition> agents, List<Contribution> inOrder, boolean hasBroker) {
        List<InvalidDefinitions.Problem> problems = new ArrayList<>();
        var triggers = new Namespace<>("trigger", TriggerDefinition::origin, problems);
        List<Origin> origins = inOrder.stream().map(Contribution::origin).toList();
        agents.stream()
                .filter(agent -> !agent.agent().triggers().isEmpty())
                .sorted(Comparator.comparing(agent -> origins.indexOf(agent.origin())))
                .forEach(agent -> {
                    for (Trigger trigger : agent.agent().triggers()) {
                        try {
                            triggers.add(trigger.name(), of(agent, trigger, hasBroker));
                        } catch (IllegalArgumentException e) {
                            problems.add(new InvalidDefinitions.Problem(
                                    agent.origin().id(),
                                    "The trigger '" + trigger.name() + "' in " + agent.origin() + " cannot work: "
                                            + String.valueOf(e.getMessage()).replaceFirst("\\.$", "") + "."));
                        }
                    }
                });
        if (!problems.isEmpty()) {
            throw new InvalidDefinitions(problems);
        }
        return triggers.byName();
    }

    private static TriggerDefinition of(AgentDefinition agent, Trigger trigger, boolean hasBroker) {
        if (!agent.allows(trigger.user())) {
            throw new IllegalArgumentException("its user needs one of the roles "
                    + agent.agent().rolesAllowed() + " to start '" + agent.name() + "'");
        } else if (trigger.source() instanceof Trigger.Queue && !hasBroker) {
            throw new IllegalArgumentException("no active module reads queues. Set mortise.jms.url");
        } else if (trigger.source() instanceof Trigger.Webhook hook
                && hook.idHeader().isPresent()
                && hook.signatureHeader().isEmpty()) {
            throw new IllegalArgumentException(
                    "an idHeader needs a signatureHeader, since Standard Webhooks has an id of its own");
        }
        return new TriggerDefinition(agent.origin(), agent.name(), trigger, Schedule.of(trigger));
    }
}
