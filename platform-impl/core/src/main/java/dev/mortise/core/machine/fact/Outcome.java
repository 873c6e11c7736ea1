package dev.mortise.core.machine.fact;

import dev.mortise.api.Message;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import jakarta.json.JsonValue;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a step came to. The names of these records and of their components are the stored format. */
public sealed interface Outcome {
    record InputAccepted(Message input) implements Outcome {}

    /** The agent's limits, the answer of a hook that stands in for its turn, and its input if its hooks changed that. */
    record TurnBegan(
            String agent,
            RunHeader.Pin module,
            int maxRounds,
            int maxCalls,
            @Nullable Message answer,
            @Nullable Message input)
            implements Outcome {}

    /** A reply that nothing has reviewed yet. It is never served. {@code held} is set if a hook is yet to review any answer. */
    record Replied(
            ModelResponse response, boolean held, @Nullable ModelTime call) implements Outcome {}

    /**
     * The reply as it enters the conversation, and which of the tools that it calls must run alone. The text of a
     * {@code draft} is not served, since a hook may replace it or send it back.
     */
    record ReplyReviewed(String agent, ModelResponse response, Set<String> sequential, boolean draft)
            implements Outcome {}

    /** A result that nothing has reviewed yet, with the call as it was made. It is never served. */
    record Returned(ToolCall call, ToolResult result, boolean outcomeUnknown) implements Outcome {}

    record ResultReviewed(String agent, String callId, String tool, ToolResult result) implements Outcome {}

    /** The call goes to an agent or a network, whose output will be its result. */
    record Delegated(ToolCall call, String target, String input, boolean endsTurn) implements Outcome {}

    /** By a hook or, if {@code misfit}, because the answer does not fit the agent's output. */
    record SentBack(String agent, String feedback, boolean misfit) implements Outcome {}

    record TurnEnded(String agent, Message answer, JsonValue output) implements Outcome {}

    /** The network's rules; a {@code roundsPerTurn} of 0 and an empty model are none. The input is there if its hooks changed it. */
    record NetworkBegan(
            String network,
            RunHeader.Pin module,
            int maxTurns,
            int roundsPerTurn,
            String model,
            @Nullable Message input)
            implements Outcome {}

    /**
     * A router's decision.
     *
     * @param agents those who have the next turn
     * @param queued those who wait behind them
     * @param value the output to finish with, the input to continue with, the routing agent's brief, or null
     */
    record Routed(
            String network, String kind, List<String> agents, List<String> queued, JsonValue value, Duration delay)
            implements Outcome {}

    record Continued(String runId) implements Outcome {}
}
