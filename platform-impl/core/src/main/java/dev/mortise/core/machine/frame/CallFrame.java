package dev.mortise.core.machine.frame;

import dev.mortise.api.Message;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.Outcome;
import dev.mortise.core.machine.state.StateWrite;
import java.util.List;
import java.util.Optional;

/** One tool call: it is made, perhaps by an agent that it is delegated to, and then its result is reviewed. */
record CallFrame(String id, ToolCall call, boolean sequential, StateScope scope, Stage stage) {
    private static final ToolResult INTERRUPTED =
            ToolResult.error("The call was interrupted, and it is unknown whether it took effect.");

    sealed interface Stage {}

    record Ready() implements Stage {}

    record Delegating(Outcome.Delegated delegated, Frame child) implements Stage {}

    record Reviewing(Step.ReviewResult review) implements Stage {}

    record Done(ToolResult result) implements Stage {}

    static CallFrame open(String id, ToolCall call, boolean sequential, StateScope scope) {
        return new CallFrame(id, call, sequential, scope, new Ready());
    }

    List<Step> pending(Step.View round) {
        Step.View view = round.seeing(scope.values());
        if (stage instanceof Ready) {
            return List.of(new Step(id, view, new Step.CallTool(call)));
        } else if (stage instanceof Delegating delegating) {
            return delegating.child().pending();
        } else if (stage instanceof Reviewing reviewing) {
            return List.of(new Step(StepIds.reviewOf(id), view, reviewing.review()));
        }
        return List.of();
    }

    CallFrame apply(Fact.StepFinished fact, Frame caller) {
        if (stage instanceof Delegating delegating) {
            return delegated(delegating.delegated(), delegating.child().apply(fact));
        }
        StateScope written = scope.after(fact.writes());
        if (stage instanceof Ready && fact.outcome() instanceof Outcome.Returned returned) {
            return at(written, new Reviewing(new Step.ReviewResult(returned.call(), returned.result(), false)));
        } else if (stage instanceof Ready && fact.outcome() instanceof Outcome.Delegated delegated) {
            FramePosition position = caller.position().delegate(StepIds.child(id, "agent"), delegated.target());
            FrameConversation task = caller.conversation()
                    .about(
                            id,
                            Message.user(delegated.input())
                                    .withAuthor(caller.position().name()));
            return at(written, new Delegating(delegated, AgentFrame.open(position, task, written.branch())));
        } else if (stage instanceof Reviewing && fact.outcome() instanceof Outcome.ResultReviewed reviewed) {
            return at(written, new Done(reviewed.result()));
        }
        throw new IllegalStateException("Step " + fact.step() + " is not pending");
    }

    Optional<Frame> delegate() {
        return stage instanceof Delegating delegating ? Optional.of(delegating.child()) : Optional.empty();
    }

    /** What its finished steps have written, those of a delegate that is still at work included. */
    List<StateWrite> writes() {
        return delegate()
                .map(child -> ImmutableCopies.plus(scope.writes(), child.writes()))
                .orElseGet(scope::writes);
    }

    boolean isDone() {
        return stage instanceof Done;
    }

    /** A call that is not done is closed as interrupted, since every call in a history needs its result. */
    ToolResult result() {
        return stage instanceof Done done ? done.result() : INTERRUPTED;
    }

    private CallFrame delegated(Outcome.Delegated delegated, Frame child) {
        if (!child.hasCompleted()) {
            return at(scope, new Delegating(delegated, child));
        }
        ToolResult result = ToolResult.ok(child.output());
        var review = new Step.ReviewResult(delegated.call(), delegated.endsTurn() ? result.endingTurn() : result, true);
        return at(scope.after(child.scope().writes()), new Reviewing(review));
    }

    private CallFrame at(StateScope written, Stage next) {
        return new CallFrame(id, call, sequential, written, next);
    }
}
