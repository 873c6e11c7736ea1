package dev.mortise.core.step.agent;

import dev.mortise.api.Agent;
import dev.mortise.api.Message;
import dev.mortise.api.Network;
import dev.mortise.core.catalog.HookPoint;
import dev.mortise.core.catalog.Origin;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.Outcome;
import dev.mortise.core.machine.fact.RunHeader;
import dev.mortise.core.step.execution.StepExecution;
import dev.mortise.core.step.execution.StepHandler;
import dev.mortise.core.step.execution.StepLimits;
import dev.mortise.core.step.extension.HookChain;
import java.util.List;
import java.util.Optional;

/** Begins a network, or an agent's turn unless a hook answers in its place. It journals the limits that apply. */
public record BeginTurnStep(StepExecution execution) implements StepHandler {
    @Override
    public boolean needsNoExtensionCode() {
        return !inputHooks().anyAt(HookPoint.ON_INPUT)
                && (execution.agent().isNetwork() || !execution.hooks().anyAt(HookPoint.BEFORE_AGENT));
    }

    @Override
    public List<Fact> run() {
        StepLimits limits = execution.services().limits();
        Agent agent = execution.agent().agent();
        Origin origin = execution.agent().origin();
        var module = new RunHeader.Pin(origin.id(), origin.name(), origin.version());
        Message input = reviewedInput().orElse(null);
        if (execution.agent().isNetwork()) {
            Network network = execution.agent().routing().orElseThrow().network();
            return execution.finish(new Outcome.NetworkBegan(
                    agent.name(),
                    module,
                    network.maxTurns().orElse(limits.turns()),
                    network.roundsPerTurn().orElse(0),
                    network.defaultModel().orElse(""),
                    input));
        }
        Message answer =
                execution.hooks().beforeAgent().map(EndTurnStep::asAnswer).orElse(null);
        return execution.finish(new Outcome.TurnBegan(
                agent.name(),
                module,
                agent.maxRounds().orElse(limits.rounds()),
                limits.callsPerRound(),
                answer,
                input));
    }

    /** The input as this agent's hooks leave it, if they change it. */
    private Optional<Message> reviewedInput() {
        Message given = execution.view().input();
        Message reviewed = given.withParts(inputHooks().onInput(given).parts());
        execution.acceptInput(reviewed);
        return Optional.of(reviewed).filter(changed -> !changed.equals(given));
    }

    private HookChain inputHooks() {
        return new HookChain(execution, execution.enclosing().inputHooks());
    }
}
