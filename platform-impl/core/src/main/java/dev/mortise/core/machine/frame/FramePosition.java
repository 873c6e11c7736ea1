package dev.mortise.core.machine.frame;

import org.jspecify.annotations.Nullable;

/**
 * Where an agent or a network is in a run, and what those above it have decided for it.
 *
 * @param id its frame's id
 * @param depth how many delegations lie above it; only at 0 does it see the session's history
 * @param model the model to use if it names none, or empty
 * @param roundsPerTurn after how many rounds it hands control back, or 0
 * @param routingInstruction what it is told as a routing agent, or empty if it is not one
 * @param above the network that it is a member of, or the agent that delegated to it
 */
public record FramePosition(
        String id,
        String name,
        int depth,
        boolean inNetwork,
        String model,
        int roundsPerTurn,
        String routingInstruction,
        @Nullable FramePosition above) {
    static FramePosition root(String name) {
        return new FramePosition(StepIds.ROOT, name, 0, false, "", 0, "", null);
    }

    FramePosition delegate(String childId, String target) {
        return new FramePosition(childId, target, depth + 1, false, model, 0, "", this);
    }
}
