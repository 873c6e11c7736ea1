package dev.mortise.core.machine.frame;

import dev.mortise.api.Message;
import dev.mortise.core.machine.fact.Ending;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.Outcome;
import dev.mortise.core.machine.state.StateValues;
import dev.mortise.core.machine.state.StateWrite;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The root of a run until its input has passed the hooks. */
public record InputFrame(FramePosition position, FrameConversation conversation, StateScope scope) implements Frame {
    public static InputFrame of(Fact.RunStarted started) {
        var unreviewed = new FrameConversation(started.run().id(), started.input(), List.of(), 0, List.of());
        return new InputFrame(
                FramePosition.root(started.run().agent()), unreviewed, StateScope.of(StateValues.of(started.state())));
    }

    public InputFrame joining(Map<String, JsonValue> sessionState) {
        return new InputFrame(
                position, conversation, StateScope.of(scope.values().over(sessionState)));
    }

    @Override
    public Frame apply(Fact.StepFinished fact) {
        Message accepted = ((Outcome.InputAccepted) fact.outcome()).input();
        return AgentFrame.open(position, conversation.about(fact.step(), accepted), scope.after(fact.writes()));
    }

    @Override
    public List<Step> pending() {
        return List.of(new Step(StepIds.INPUT, view(), new Step.AcceptInput()));
    }

    @Override
    public List<Frame> children() {
        return List.of();
    }

    @Override
    public List<StateWrite> unmerged() {
        return List.of();
    }

    @Override
    public List<Message> addedMessages() {
        return List.of();
    }

    @Override
    public Optional<Ending> ownEnding() {
        return Optional.empty();
    }
}
