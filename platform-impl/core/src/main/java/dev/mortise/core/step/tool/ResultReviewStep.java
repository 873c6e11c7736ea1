package dev.mortise.core.step.tool;

import dev.mortise.api.Failure;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.core.catalog.HookPoint;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.Outcome;
import dev.mortise.core.machine.frame.Step;
import dev.mortise.core.step.execution.StepExecution;
import dev.mortise.core.step.execution.StepHandler;
import dev.mortise.core.step.execution.WaitRequests;
import java.util.List;
import java.util.Optional;

/** Passes a result through the after-tool hooks, which may also pause before they let it through. */
public record ResultReviewStep(StepExecution execution, Step.ReviewResult task) implements StepHandler {
    private static final ToolResult WITHHELD =
            ToolResult.error("The call was made, but the person who had to approve its result withheld it.");

    @Override
    public boolean needsNoExtensionCode() {
        return !execution.hooks().anyAt(HookPoint.AFTER_TOOL);
    }

    @Override
    public List<Fact> run() {
        ToolCall call = task.call();
        ToolResult raw = task.delegated()
                ? ResultNormalizer.normalize(
                        task.result(),
                        execution.agent().origin(),
                        execution.services().limits())
                : task.result();
        ToolResult result = needsNoExtensionCode()
                ? raw
                : execution.files().stored(execution.hooks().afterTool(call, raw));
        if (execution.answers().denial().isPresent()) {
            result = execution.answers().explained(WITHHELD);
        }
        if (result.delegate().isPresent()) {
            throw Failure.permanent(
                    Failure.INVALID, "An after-tool hook cannot delegate. Do that in beforeTool or onToolError.");
        }
        if (result.question().isPresent()) {
            return execution.pause(WaitRequests.question(
                    execution, Optional.of(call), result.question().get(), result.text()));
        }
        if (result.sleep().isPresent()
                && execution.answers().on(WaitRequests.SLEEP).isEmpty()) {
            return execution.pause(WaitRequests.sleep(
                    execution, WaitRequests.SLEEP, result.sleep().get()));
        }
        return execution.finish(new Outcome.ResultReviewed(
                execution.agent().name(), call.id(), call.name(), ResultNormalizer.withoutSleep(result)));
    }
}
