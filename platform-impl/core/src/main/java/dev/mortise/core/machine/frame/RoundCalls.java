package dev.mortise.core.machine.frame;

import dev.mortise.api.Message;
import dev.mortise.api.Part;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.state.StateWrite;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The tool calls of one reply. They run side by side, and are merged by position, never by finishing time. */
record RoundCalls(List<CallFrame> frames) {
    static RoundCalls of(String round, List<ToolCall> calls, Set<String> sequential, StateScope scope) {
        return new RoundCalls(IntStream.range(0, calls.size())
                .mapToObj(i -> CallFrame.open(
                        StepIds.call(round, i),
                        calls.get(i),
                        sequential.contains(calls.get(i).name()),
                        scope.branch()))
                .toList());
    }

    /** A sequential call waits for those before it, and holds up those after it. */
    List<Step> pending(Step.View view) {
        List<Step> pending = new ArrayList<>();
        for (CallFrame frame : frames) {
            if (frame.isDone()) {
                continue;
            }
            if (frame.sequential()) {
                return pending.isEmpty() ? frame.pending(view) : pending;
            }
            pending.addAll(frame.pending(view));
        }
        return pending;
    }

    RoundCalls apply(Fact.StepFinished fact, Frame caller) {
        for (int i = 0; i < frames.size(); i++) {
            if (StepIds.isWithin(fact.step(), frames.get(i).id())) {
                return new RoundCalls(
                        ImmutableCopies.with(frames, i, frames.get(i).apply(fact, caller)));
            }
        }
        throw new IllegalStateException("Step " + fact.step() + " is not pending");
    }

    List<Frame> delegates() {
        List<Frame> delegates = new ArrayList<>();
        frames.forEach(frame -> frame.delegate().ifPresent(delegates::add));
        return delegates;
    }

    boolean areDone() {
        return frames.stream().allMatch(CallFrame::isDone);
    }

    List<StateWrite> writes() {
        return frames.stream().flatMap(frame -> frame.writes().stream()).toList();
    }

    Message results() {
        return Message.of(
                Message.Role.TOOL,
                frames.stream()
                        .map(frame ->
                                Part.result(frame.call().id(), frame.call().name(), frame.result()))
                        .toList());
    }

    /** The text of the first result that ends the turn. */
    Optional<String> answer() {
        return frames.stream()
                .map(CallFrame::result)
                .filter(ToolResult::endsTurn)
                .map(ToolResult::text)
                .findFirst();
    }
}
