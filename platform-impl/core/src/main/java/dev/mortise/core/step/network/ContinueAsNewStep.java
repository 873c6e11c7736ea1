package dev.mortise.core.step.network;

import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.Outcome;
import dev.mortise.core.machine.fact.WaitRequest;
import dev.mortise.core.machine.frame.Step;
import dev.mortise.core.step.execution.StepExecution;
import dev.mortise.core.step.execution.StepHandler;
import dev.mortise.core.step.execution.WaitRequests;
import java.util.List;

/** Starts the run that continues this one. The decision is journaled before, so a crash can only repeat the start. */
public record ContinueAsNewStep(StepExecution execution, Step.ContinueAsNew task) implements StepHandler {
    @Override
    public boolean needsNoExtensionCode() {
        return false;
    }

    @Override
    public List<Fact> run() {
        WaitRequest delay = WaitRequests.sleep(execution, WaitRequests.SLEEP, task.delay());
        return execution.finish(
                new Outcome.Continued(execution.attempt().journal().continueAsNew(task.input(), delay)));
    }
}
