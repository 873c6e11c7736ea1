package dev.mortise.core.step.execution;

import dev.mortise.api.Budget;
import dev.mortise.api.Failure;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Usage;
import dev.mortise.core.machine.FrameUsage;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.step.RunAccess;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Holds the budgets of the frames around a step. A call takes its place in a budget of calls in the commit that records its
 * start, so calls that run side by side cannot pass it together.
 */
public record BudgetCheck(StepExecution execution) {
    public boolean hasCostLimit() {
        return any(budget -> budget.cost().isPresent());
    }

    /** @throws StepFailed if no more may be spent on models */
    public void checkModelCall() {
        checkModelCall(runAccess().state());
    }

    /** @throws StepFailed instead of making the call, if no more may be spent on models */
    public ModelResponse callModel(Supplier<ModelResponse> call) {
        checkModelCall();
        if (!any(budget -> budget.modelCalls().isPresent())) {
            return call.get();
        }
        execution.attempt().journal().record(new Fact.ModelCallBegan(execution.id()), this::checkModelCall);
        try {
            return call.get();
        } catch (Failure failure) {
            execution.attempt().journal().record(new Fact.ModelCallFailed(execution.id()));
            throw failure;
        }
    }

    /** @throws StepFailed if no more tools may be started */
    public void checkToolCall() {
        checkToolCall(runAccess().state());
    }

    /** @throws StepFailed instead of recording the start, if no more tools may be started */
    public void startTool(Fact.ToolStarted start) {
        execution.attempt().journal().record(start, this::checkToolCall);
    }

    private void checkModelCall(RunState run) {
        checkSize(run);
        for (FrameUsage frameUsage : run.framesAround(execution.id())) {
            Budget budget = budgetOf(frameUsage);
            Usage used = frameUsage.usage();
            check(
                    frameUsage,
                    budget.modelCalls()
                            .filter(most ->
                                    used.modelCalls() + run.stepStates().modelCallsIn(frameUsage.frame()) >= most),
                    " model calls");
            check(
                    frameUsage,
                    budget.tokens().filter(most -> used.inputTokens() + used.outputTokens() >= most),
                    " tokens");
            check(frameUsage, budget.cost().filter(most -> used.cost().compareTo(most) >= 0), " in cost");
            checkTime(frameUsage, budget);
        }
    }

    private void checkToolCall(RunState run) {
        if (execution.attempt().progress().tool().counted()) {
            return;
        }
        checkSize(run);
        for (FrameUsage frameUsage : run.framesAround(execution.id())) {
            Budget budget = budgetOf(frameUsage);
            check(
                    frameUsage,
                    budget.toolCalls().filter(most -> frameUsage.usage().toolCalls() >= most),
                    " tool calls");
            checkTime(frameUsage, budget);
        }
    }

    private void checkSize(RunState run) {
        long most = execution.services().limits().runBytes();
        if (run.bytes() > most) {
            throw StepFailed.atLimit(
                    "run_size",
                    "The run holds more than " + most + " bytes, which is the limit (mortise.limits.run-size).");
        }
    }

    private void checkTime(FrameUsage frameUsage, Budget budget) {
        check(
                frameUsage,
                budget.time()
                        .filter(most -> Duration.between(
                                                frameUsage.openedAt(),
                                                execution.services().clock().instant())
                                        .compareTo(most)
                                >= 0)
                        .map(Durations::inWords),
                "");
    }

    private static void check(FrameUsage frameUsage, Optional<?> reached, String unit) {
        if (reached.isPresent()) {
            throw StepFailed.atLimit(
                    "budget",
                    (frameUsage.network() ? "Network '" : "Agent '") + frameUsage.name()
                            + "' has used up its budget of " + reached.get() + unit + ".");
        }
    }

    private boolean any(Predicate<Budget> kind) {
        return runAccess().state().framesAround(execution.id()).stream()
                .map(this::budgetOf)
                .anyMatch(kind);
    }

    private Budget budgetOf(FrameUsage frameUsage) {
        return (frameUsage.name().equals(execution.agent().name())
                        ? execution.agent()
                        : execution.definition(frameUsage.name()))
                .agent()
                .budget();
    }

    private RunAccess runAccess() {
        return execution.attempt().runAccess();
    }
}
