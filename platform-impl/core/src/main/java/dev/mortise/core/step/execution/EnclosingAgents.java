package dev.mortise.core.step.execution;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.catalog.AgentDefinition;
import dev.mortise.core.machine.frame.FramePosition;
import dev.mortise.core.step.extension.HookChain;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The networks and delegating agents that a step works inside, and which of their extensions apply to it. */
public record EnclosingAgents(StepExecution execution) {
    /** Every hook that applies, in the order that they run. */
    public List<HookChain.Tier> hooks() {
        List<HookChain.Tier> tiers = new ArrayList<>(2);
        tiers.add(HookChain.Tier.of(execution.agent()));
        for (FramePosition position = execution.view().position();
                position.above() != null;
                position = position.above()) {
            HookChain.Tier above =
                    HookChain.Tier.of(execution.definition(position.above().name()));
            tiers.add(position.inNetwork() ? above : above.onlyMasking());
        }
        tiers.add(globals());
        return tiers;
    }

    public HookChain.Tier globals() {
        return new HookChain.Tier(execution.agent(), execution.catalog().globals(), false);
    }

    /**
     * The hooks that have yet to see the input of a turn. A member's input has passed those around it, and the root's has
     * passed all. A delegate's comes from a model or a tool, so whatever masks applies to it.
     */
    public List<HookChain.Tier> inputHooks() {
        FramePosition position = execution.view().position();
        if (position.above() == null) {
            return List.of();
        }
        List<HookChain.Tier> all = hooks();
        Stream<HookChain.Tier> masks =
                all.stream().skip(1).filter(tier -> !position.inNetwork()).map(HookChain.Tier::onlyMasking);
        return Stream.concat(Stream.of(all.get(0)), masks).toList();
    }

    /** Those of a member, and of the networks between it and the one that began the conversation, outermost first. */
    public List<HookChain.Tier> memberHooks() {
        List<HookChain.Tier> tiers = new ArrayList<>(0);
        for (FramePosition position = execution.view().position();
                position.inNetwork();
                position = requireNonNull(position.above())) {
            tiers.add(0, HookChain.Tier.of(execution.definition(position.name())));
        }
        return tiers;
    }

    /** The agent itself or, if only that lists a tool or a processor, a network that it is a member of. */
    public AgentDefinition listedBy(Predicate<AgentDefinition> lists) {
        FramePosition position = execution.view().position();
        return !position.inNetwork() || lists.test(execution.definition(position.name()))
                ? execution.agent()
                : networksOf(position).stream()
                        .map(execution::definition)
                        .filter(lists)
                        .findFirst()
                        .orElse(execution.agent());
    }

    /** The networks that a member is in, innermost first, as far as the agent that delegated to them. */
    public static List<String> networksOf(FramePosition member) {
        List<String> networks = new ArrayList<>(0);
        for (FramePosition position = member; position.inNetwork(); position = requireNonNull(position.above())) {
            networks.add(requireNonNull(position.above()).name());
        }
        return networks;
    }
}
