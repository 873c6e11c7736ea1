package dev.mortise.core.service;

import dev.mortise.api.Failure;
import dev.mortise.api.User;
import dev.mortise.core.catalog.AgentDefinition;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.catalog.HookPoint;
import dev.mortise.core.catalog.Spelling;
import dev.mortise.core.policy.GuardStatus;
import dev.mortise.core.service.data.AgentSummary;
import dev.mortise.core.step.StepRunner;
import jakarta.json.JsonObject;
import java.util.List;
import java.util.stream.Stream;

/** The agents that one user may run. An admin sees all of them, what each is made of, and the guards of models and tools. */
public final class AgentDirectory {
    private final User user;
    private final Catalog catalog;
    private final StepRunner steps;

    AgentDirectory(User user, Catalog catalog, StepRunner steps) {
        this.user = user;
        this.catalog = catalog;
        this.steps = steps;
    }

    /** In alphabetical order. */
    public List<AgentSummary> list() {
        return visible().map(agent -> summaryOf(agent, catalog)).toList();
    }

    /** Those that can be started at all. */
    public List<AgentSummary> listStartable() {
        return visible()
                .filter(agent -> !agent.agent().isPrivate())
                .map(agent -> summaryOf(agent, catalog))
                .toList();
    }

    /** @throws Failure if the user sees no such agent */
    public AgentSummary get(String name) {
        return summaryOf(require(name), catalog);
    }

    /** What a list of agents shows of one. */
    public JsonObject listEntry(String name) {
        return steps.describe(catalog, require(name).name()).summary();
    }

    public JsonObject detail(String name) {
        Access.requireAdmin(user);
        return steps.describe(catalog, name).detail();
    }

    public List<JsonObject> guards() {
        Access.requireOperator(user);
        return steps.guards().stream().map(GuardStatus::toJson).toList();
    }

    private Stream<AgentDefinition> visible() {
        return catalog.agents().stream().filter(agent -> Access.sees(user, agent));
    }

    private AgentDefinition require(String name) {
        return catalog.find(name)
                .filter(agent -> Access.sees(user, agent))
                .orElseThrow(() -> Failure.permanent(
                        Failure.NOT_FOUND,
                        "There is no agent '" + name + "'."
                                + Spelling.hint(
                                        name,
                                        visible().map(AgentDefinition::name).toList())));
    }

    static AgentSummary summaryOf(AgentDefinition agent, Catalog catalog) {
        boolean ownWords = !agent.isNetwork()
                && agent.agent().output().isEmpty()
                && Stream.of(agent.extensions(), catalog.globals())
                        .allMatch(tier -> tier.hooksAt(HookPoint.AFTER_AGENT).isEmpty());
        String description = agent.agent().description().isBlank()
                ? "The agent " + agent.name()
                : agent.agent().description();
        return new AgentSummary(
                agent.name(), description, agent.origin().name(), agent.origin().version(), ownWords);
    }
}
