package dev.mortise.core.step.execution;

import dev.mortise.core.machine.fact.Fact;
import java.util.List;

/** Does one kind of step. */
public interface StepHandler {
    /** Whether it has no extension code to run, and so can share a commit with the step before it. */
    boolean needsNoExtensionCode();

    /** What can be journaled with the claim of an attempt, to save that attempt a commit. */
    default List<Fact> withClaim() {
        return List.of();
    }

    List<Fact> run();
}
