package dev.mortise.core.step.tool;

import dev.mortise.api.Failure;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.ToolSpec;
import dev.mortise.core.catalog.HookPoint;
import dev.mortise.core.catalog.ToolDefinition;
import dev.mortise.core.machine.StepProgress;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.Outcome;
import dev.mortise.core.machine.frame.StepIds;
import dev.mortise.core.step.agent.AgentAvailability;
import dev.mortise.core.step.execution.BudgetCheck;
import dev.mortise.core.step.execution.StepExecution;
import dev.mortise.core.step.execution.StepFailed;
import dev.mortise.core.step.execution.StepHandler;
import dev.mortise.core.step.execution.WaitRequests;
import dev.mortise.core.step.extension.HookDecision;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One tool call: before-tool hooks, the check of its arguments, approvals, the tool, and on-error hooks. */
public record ToolStep(StepExecution execution, ToolCall asked) implements StepHandler {
    private static final ToolResult DENIED =
            ToolResult.error("The call was denied by the person who had to approve it. The tool did not run.");

    @Override
    public boolean needsNoExtensionCode() {
        return false;
    }

    /** With nothing that could stop the call, and nothing that earlier attempts have left, its start need not wait for a commit of its own. */
    @Override
    public List<Fact> withClaim() {
        ToolDefinition tool = execution.agent().tools().get(asked.name());
        boolean sure = tool != null
                && execution.attempt().progress().attempt() == 0
                && !tool.spec().approval()
                && !new ToolInvocation(execution, asked).guard(tool).mayQueue()
                && !execution.hooks().anyAt(HookPoint.BEFORE_TOOL)
                && ArgumentCheck.violations(tool, asked).isEmpty();
        new BudgetCheck(execution).checkToolCall();
        return sure ? List.of(started(asked)) : List.of();
    }

    @Override
    public List<Fact> run() {
        Fact.ToolFailed earlier = execution.attempt().progress().tool().failure();
        if (earlier != null) {
            return failedAfterStart(earlier.call(), Failure.permanent(earlier.code(), earlier.message()));
        }
        Optional<StepProgress.ToolStart> lost = execution.attempt().progress().lostTool();
        if (lost.isPresent()) {
            ToolCall call = lost.get().call();
            new ToolInvocation(execution, call).reportLost(lost.get());
            if (!isIdempotent(call)) {
                return failedAfterStart(
                        call,
                        Failure.permanent(
                                Failure.OUTCOME_UNKNOWN,
                                "The call was interrupted, and its outcome is unknown: it may have taken effect. Check before you repeat it."));
            }
        }
        var decision = execution.hooks().beforeTool(asked);
        ToolCall call = decision.call().withId(asked.id());
        if (execution.answers().isDenied()) {
            return returned(call, DENIED);
        } else if (decision.answer().isPresent()) {
            return returned(call, decision.answer().get());
        }
        ToolDefinition tool;
        try {
            tool = execution.availableTools().tool(call.name());
            if (!beganWithClaim(call)) {
                ArgumentCheck.require(tool, call);
            }
        } catch (Failure unfit) {
            new ToolInvocation(execution, call).reportRefused(unfit);
            return returned(call, standIn(call, unfit));
        }
        if (!beganWithClaim(call)) {
            new BudgetCheck(execution).checkToolCall();
        }
        return unlessApproved(tool, call, decision.approvals())
                .orElseGet(() -> CallerToolset.defines(tool) ? handToCaller(call) : make(tool, call));
    }

    /** The pause for the first approval that is lacking. */
    private Optional<List<Fact>> unlessApproved(
            ToolDefinition tool, ToolCall call, List<HookDecision.Approval> byHooks) {
        List<HookDecision.Approval> approvals = new ArrayList<>(byHooks);
        if (tool.spec().approval()) {
            approvals.add(new HookDecision.Approval(
                    "Allow agent '" + execution.agent().name() + "' to call '" + call.name() + "'?",
                    tool.spec().approvers()));
        }
        approvals.addAll(execution.answers().earlierDemands());
        return approvals.stream()
                .filter(approval -> execution
                        .answers()
                        .on(WaitRequests.topicOf(call, approval.approvers()))
                        .isEmpty())
                .findFirst()
                .map(lacking -> execution.pause(WaitRequests.approval(execution, call, lacking)));
    }

    private List<Fact> handToCaller(ToolCall call) {
        var callers = new CallerToolset(execution);
        if (!execution.attempt().progress().tool().counted()) {
            new BudgetCheck(execution).startTool(started(call));
        }
        return callers.waitFor(call).map(execution::pause).orElseGet(() -> returned(call, callers.result(call.name())));
    }

    private List<Fact> make(ToolDefinition tool, ToolCall call) {
        var run = new ToolInvocation(execution, call);
        Runnable start = beganWithClaim(call) ? () -> {} : () -> new BudgetCheck(execution).startTool(started(call));
        // A call that a crash finds in the queue has had no effect, so its start is not recorded until it has its turn.
        boolean mayQueue = run.guard(tool).mayQueue();
        if (!mayQueue) {
            start.run();
        }
        ToolResult result;
        try {
            result = run.call(tool, mayQueue ? start : () -> {});
        } catch (Failure failure) {
            return execution.keepTrying(run.guard(tool), failure).orElseGet(() -> failedAfterStart(call, failure));
        }
        return returned(call, result);
    }

    /** If what stands in asks a question, the step will run again, and must not repeat a tool that may have taken effect. */
    private List<Fact> failedAfterStart(ToolCall call, Failure failure) {
        ToolResult result = Optional.ofNullable(execution.agent().tools().get(call.name()))
                .flatMap(tool -> new ToolInvocation(execution, call).fallback(tool, failure))
                .orElseGet(() -> standIn(call, failure));
        List<Fact> facts = new ArrayList<>(returned(call, result));
        if (result.question().isPresent() && !failure.isRetryable() && !isIdempotent(call)) {
            facts.add(0, new Fact.ToolFailed(execution.id(), call, failure.code(), failure.getMessage()));
        }
        return facts;
    }

    private ToolResult standIn(ToolCall call, Failure failure) {
        return execution
                .hooks()
                .onToolError(call, failure)
                .orElseGet(() -> ResultNormalizer.normalize(
                        ToolResult.error(failure.getMessage()),
                        execution.agent().origin(),
                        execution.services().limits()));
    }

    private List<Fact> returned(ToolCall call, ToolResult result) {
        if (result.question().isPresent()) {
            return execution.pause(WaitRequests.question(
                    execution, Optional.of(call), result.question().get(), result.text()));
        } else if (result.delegate().isPresent()) {
            return delegated(call, result.delegate().get(), result);
        }
        List<Fact> facts = execution.finish(new Outcome.Returned(call, ResultNormalizer.withoutSleep(result)));
        result.sleep()
                .ifPresent(time -> facts.add(new Fact.WaitOpened(
                        StepIds.reviewOf(execution.id()),
                        WaitRequests.sleep(execution, WaitRequests.CALLS_SLEEP, time))));
        return facts;
    }

    private List<Fact> delegated(ToolCall call, String target, ToolResult result) {
        int deepest = execution.services().limits().delegationDepth();
        if (execution.view().position().depth() >= deepest) {
            throw StepFailed.atLimit(
                    "max_delegation_depth",
                    "Delegating to '" + target + "' would go past the limit of " + deepest
                            + " levels (mortise.limits.delegation-depth).");
        }
        return new AgentAvailability(execution)
                .whyUnavailable(target)
                .or(() -> Optional.of("was given a blank task")
                        .filter(blank -> result.text().isBlank()))
                .map(whyUnavailable ->
                        returned(call, ToolResult.error("'" + target + "' was not asked: it " + whyUnavailable + ".")))
                .orElseGet(
                        () -> execution.finish(new Outcome.Delegated(call, target, result.text(), result.endsTurn())));
    }

    /** If so, {@link #withClaim} has made the checks. */
    private boolean beganWithClaim(ToolCall call) {
        StepProgress progress = execution.attempt().progress();
        StepProgress.ToolStart start = progress.tool().start();
        return start != null
                && start.attempt() == progress.attempt()
                && start.call().equals(call);
    }

    private boolean isIdempotent(ToolCall call) {
        return execution
                .availableTools()
                .spec(call.name())
                .filter(ToolSpec::idempotent)
                .isPresent();
    }

    private Fact.ToolStarted started(ToolCall call) {
        return new Fact.ToolStarted(execution.id(), execution.agent().name(), call);
    }
}
