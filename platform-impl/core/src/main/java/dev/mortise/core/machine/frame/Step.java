package dev.mortise.core.machine.frame;

import dev.mortise.api.Message;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.Turn;
import dev.mortise.core.machine.fact.Outcome;
import dev.mortise.core.machine.state.StateValues;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A unit of work that is pending. */
public record Step(String id, View view, Task task) {
    /**
     * Where in the run a step stands.
     *
     * @param conversation what has been said in this run, as far as this agent is to know
     * @param turnStart where in the conversation this turn's messages begin
     */
    public record View(
            FramePosition position, Message input, List<Message> conversation, int turnStart, StateValues values) {
        public String frame() {
            return position.id();
        }

        public String agent() {
            return position.name();
        }

        /** What has been said in this turn so far. */
        public List<Message> turn() {
            return conversation.subList(turnStart, conversation.size());
        }

        public View withInput(Message reviewed) {
            return new View(
                    position, reviewed, ImmutableCopies.replacing(conversation, input, reviewed), turnStart, values);
        }

        View seeing(StateValues other) {
            return new View(position, input, conversation, turnStart, other);
        }
    }

    /** What a step has to do. */
    public sealed interface Task {}

    /** Passes the input through the hooks. */
    public record AcceptInput() implements Task {}

    /** Begins an agent's turn, or a network. */
    public record BeginTurn() implements Task {}

    /** Builds a request and calls the model. */
    public record CallModel() implements Task {}

    public record ReviewReply(Outcome.Replied replied) implements Task {}

    public record CallTool(ToolCall call) implements Task {}

    /** The result is a tool's or, if {@code delegated}, an agent's output. */
    public record ReviewResult(ToolCall call, ToolResult result, boolean delegated) implements Task {}

    /** {@code mismatches} counts this turn's earlier answers that did not fit the agent's output. */
    public record EndTurn(Turn turn, int mismatches) implements Task {}

    /** Asks a network's router. */
    public record Decide(int turns, List<String> queued, List<Turn> lastTurns, Optional<Turn> advice) implements Task {}

    /** Starts the run that continues this one. */
    public record ContinueAsNew(String input, Duration delay) implements Task {}

    /** Whether it takes up what a call has returned. */
    public boolean isReview() {
        return task instanceof ReviewReply || task instanceof ReviewResult;
    }
}
