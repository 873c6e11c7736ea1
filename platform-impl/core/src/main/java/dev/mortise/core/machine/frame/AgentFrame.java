package dev.mortise.core.machine.frame;

import dev.mortise.api.Message;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.ToolCall;
import dev.mortise.api.Turn;
import dev.mortise.core.machine.fact.Ending;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.Outcome;
import dev.mortise.core.machine.state.StateWrite;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Optional;

/**
 * One agent's turn: rounds of a model call and its tool calls, until it answers or meets a limit. If its first step
 * finds that the name is a network's, a {@link NetworkFrame} takes its place.
 */
record AgentFrame(FramePosition position, FrameConversation conversation, StateScope scope, Rounds rounds, Stage stage)
        implements Frame {

    /** {@code mismatches} counts the answers that did not fit the agent's output. */
    record Rounds(int current, int most, int mostCalls, int mismatches) {}

    sealed interface Stage {}

    record Beginning() implements Stage {}

    record Generating() implements Stage {}

    record Reviewing(Outcome.Replied replied) implements Stage {}

    record Calling(RoundCalls calls) implements Stage {}

    record Answering(Message answer) implements Stage {}

    record Ended(Ending ending) implements Stage {}

    static AgentFrame open(FramePosition position, FrameConversation conversation, StateScope scope) {
        return new AgentFrame(position, conversation, scope, new Rounds(0, 0, 0, 0), new Beginning());
    }

    @Override
    public List<Step> pending() {
        if (stage instanceof Beginning) {
            return List.of(new Step(StepIds.child(position.id(), "begin"), view(), new Step.BeginTurn()));
        } else if (stage instanceof Generating) {
            return List.of(new Step(round(), view(), new Step.CallModel()));
        } else if (stage instanceof Reviewing reviewing) {
            return List.of(new Step(StepIds.reviewOf(round()), view(), new Step.ReviewReply(reviewing.replied())));
        } else if (stage instanceof Calling calling) {
            return calling.calls().pending(view());
        } else if (stage instanceof Answering answering) {
            Turn turn = Turn.of(answering.answer(), conversation.callsOfTurn());
            return List.of(new Step(inRound("end"), view(), new Step.EndTurn(turn, rounds.mismatches())));
        }
        return List.of();
    }

    @Override
    public Frame apply(Fact.StepFinished fact) {
        if (stage instanceof Calling calling) {
            return called(calling.calls().apply(fact, this));
        }
        AgentFrame frame = withWrites(fact.writes());
        Outcome outcome = fact.outcome();
        if (stage instanceof Beginning && outcome instanceof Outcome.TurnBegan began) {
            return frame.began(began);
        } else if (stage instanceof Beginning && outcome instanceof Outcome.NetworkBegan began) {
            return NetworkFrame.open(position, conversation.withInput(began.input()), frame.scope, began);
        } else if (stage instanceof Generating && outcome instanceof Outcome.Replied replied) {
            return frame.at(new Reviewing(replied));
        } else if (stage instanceof Reviewing && outcome instanceof Outcome.ReplyReviewed reviewed) {
            return frame.replied(reviewed);
        } else if (stage instanceof Answering answering && outcome instanceof Outcome.SentBack sentBack) {
            return frame.sentBack(answering.answer(), sentBack);
        } else if (stage instanceof Answering && outcome instanceof Outcome.TurnEnded ended) {
            return frame.withMessage("answer", ended.answer()).at(new Ended(Ending.completed(ended.output())));
        }
        throw new IllegalStateException("Step " + fact.step() + " is not pending");
    }

    @Override
    public List<Frame> children() {
        return stage instanceof Calling calling ? calling.calls().delegates() : List.of();
    }

    @Override
    public List<Message> addedMessages() {
        AgentFrame closed = stage instanceof Calling calling
                ? withMessage("results", calling.calls().results())
                : this;
        return closed.conversation.own();
    }

    @Override
    public List<StateWrite> unmerged() {
        return stage instanceof Calling calling ? calling.calls().writes() : List.of();
    }

    @Override
    public Optional<Ending> ownEnding() {
        return stage instanceof Ended ended ? Optional.of(ended.ending()) : Optional.empty();
    }

    private AgentFrame began(Outcome.TurnBegan began) {
        Message answer = began.answer();
        var limits = new Rounds(0, began.maxRounds(), began.maxCalls(), 0);
        return new AgentFrame(
                position,
                conversation.withInput(began.input()),
                scope,
                limits,
                answer == null ? new Generating() : new Answering(answer));
    }

    private AgentFrame replied(Outcome.ReplyReviewed reviewed) {
        Message reply = reviewed.response().message();
        List<ToolCall> calls = reply.toolCalls();
        if (calls.size() > rounds.mostCalls()) {
            return limited(
                    "max_calls",
                    "made " + calls.size() + " tool calls in one reply, and the limit is " + rounds.mostCalls()
                            + " (mortise.limits.calls-per-round)");
        }
        if (!calls.isEmpty()) {
            return withMessage("reply", reply)
                    .at(new Calling(RoundCalls.of(round(), calls, reviewed.sequential(), scope)));
        }
        if (reviewed.response().finishReason().equals(ModelResponse.LENGTH)) {
            return limited(
                    "max_output_tokens", "ran out of output tokens before the end of its answer (max-output-tokens)");
        }
        return at(new Answering(reply));
    }

    private AgentFrame called(RoundCalls calls) {
        if (!calls.areDone()) {
            return at(new Calling(calls));
        }
        AgentFrame merged = withWrites(calls.writes()).withMessage("results", calls.results());
        return calls.answer()
                .map(text -> merged.at(new Answering(Message.assistant(text))))
                .orElseGet(() -> merged.nextRound(0));
    }

    private AgentFrame sentBack(Message answer, Outcome.SentBack sentBack) {
        FrameConversation told = conversation
                .plusDraft(inRound("answer"), answer.withAuthor(position.name()))
                .plusDraft(inRound("feedback"), Message.user(sentBack.feedback()));
        return new AgentFrame(position, told, scope, rounds, stage).nextRound(sentBack.misfit() ? 1 : 0);
    }

    private AgentFrame nextRound(int mismatches) {
        int made = rounds.current() + 1;
        if (made == position.roundsPerTurn()) {
            return at(new Ended(Ending.completed(JsonValue.NULL)));
        } else if (made >= rounds.most()) {
            return limited("max_rounds", "had no answer after its limit of " + rounds.most() + " rounds (maxRounds)");
        }
        return new AgentFrame(
                position,
                conversation,
                scope,
                new Rounds(made, rounds.most(), rounds.mostCalls(), rounds.mismatches() + mismatches),
                new Generating());
    }

    private AgentFrame limited(String limit, String what) {
        return at(new Ended(Ending.limitReached(limit, "Agent '" + position.name() + "' " + what + ".")));
    }

    private AgentFrame withMessage(String name, Message message) {
        return new AgentFrame(
                position, conversation.plus(inRound(name), message.withAuthor(position.name())), scope, rounds, stage);
    }

    private AgentFrame withWrites(List<StateWrite> writes) {
        return new AgentFrame(position, conversation, scope.after(writes), rounds, stage);
    }

    private AgentFrame at(Stage next) {
        return new AgentFrame(position, conversation, scope, rounds, next);
    }

    private String round() {
        return StepIds.round(position.id(), rounds.current());
    }

    private String inRound(String name) {
        return StepIds.child(round(), name);
    }
}
