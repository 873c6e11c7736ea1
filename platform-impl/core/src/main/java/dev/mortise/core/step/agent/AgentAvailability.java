package dev.mortise.core.step.agent;

import dev.mortise.api.Failure;
import dev.mortise.core.catalog.AgentDefinition;
import dev.mortise.core.catalog.Extension;
import dev.mortise.core.step.execution.StepExecution;
import dev.mortise.core.step.extension.TypedState;
import java.util.Optional;
import java.util.function.Predicate;

/** Whether an agent can be given work just now: the run is pinned to it, the user may run it, and state enables it. */
public record AgentAvailability(StepExecution execution) {
    public boolean isAvailable(String name) {
        return whyUnavailable(name).isEmpty();
    }

    /** Completes "It …" if the agent cannot be given work. */
    public Optional<String> whyUnavailable(String name) {
        AgentDefinition agent;
        try {
            agent = execution.definition(name);
        } catch (Failure unknown) {
            return Optional.of("is not defined in any module that '"
                    + execution.attempt().run().agent() + "' uses");
        }
        if (!agent.allows(execution.attempt().run().user())) {
            return Optional.of("needs a role that the user does not have");
        }
        boolean enabled = agent.agent()
                .enabledWhen()
                .map(condition ->
                        new Extension<>(agent.origin(), name + ".enabledWhen", false, Predicate.class, null, condition))
                .map(condition -> execution.enter(
                        condition,
                        holds -> holds.test(new TypedState(
                                execution.pendingWrites().branch(),
                                agent.origin().mapping(),
                                execution.attempt().runAccess(),
                                execution.tokens()))))
                .orElse(true);
        return enabled ? Optional.empty() : Optional.of("is disabled by its enabledWhen");
    }
}
