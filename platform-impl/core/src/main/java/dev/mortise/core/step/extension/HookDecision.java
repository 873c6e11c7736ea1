package dev.mortise.core.step.extension;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What all the before-hooks together have decided about a call.
 *
 * @param call as the last of them left it
 * @param answer stands in for making it
 * @param approvals what people must approve before it is made
 */
public record HookDecision<I, O>(I call, Optional<O> answer, List<Approval> approvals) {
    /** One demand for an approval. */
    public record Approval(String prompt, Set<String> approvers) {}
}
