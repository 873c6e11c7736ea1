package dev.mortise.schedulers.temporal;

import dev.mortise.schedulers.workflow.WorkflowInput;
import io.temporal.workflow.SignalMethod;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;

/** The workflow, as Temporal knows it. */
@WorkflowInterface
public interface TemporalWorkflow {
    /** Histories record this name, and the signal's. */
    String NAME = "MortiseRun";

    @WorkflowMethod(name = NAME)
    void run(WorkflowInput input);

    @SignalMethod
    void wake();
}
