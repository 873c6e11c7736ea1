package dev.mortise.core.step.extension;

import dev.mortise.api.Approval;
import java.util.List;
import java.util.Optional;

/**
 * What all the before-hooks together have decided about a call.
 *
 * @param call as the last of them left it
 * @param answer stands in for making it
 * @param approvals what people must approve before it is made
 */
public record HookDecision<I, O>(I call, Optional<O> answer, List<Demand> approvals) {
    /** One demand for an approval. */
    public record Demand(String prompt, Approval terms) {}
}
