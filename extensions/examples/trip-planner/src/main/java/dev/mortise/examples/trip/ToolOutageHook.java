package dev.mortise.examples.trip;

import dev.mortise.api.Failure;
import dev.mortise.api.Hook;
import dev.mortise.api.Key;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.Turn;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Lets the agent go on without a tool whose retries are used up, and sees to it that the answer says so. */
@Singleton
final class ToolOutageHook implements Hook {
    private static final Key<List<String>> FAILED = Key.listOf("failed_tools", String.class);

    @Override
    public Optional<ToolResult> onToolError(ToolCall call, Failure failure, StepContext context) {
        if (!failure.isRetryable()) {
            return Optional.empty();
        }
        context.state().append(FAILED, call.name());
        return Optional.of(ToolResult.error(
                "This tool is down. Go on with what you have, and say in the caveat what is missing."));
    }

    @Override
    public Turn afterAgent(Turn turn, StepContext context) {
        boolean failed = context.state().get(FAILED).isPresent();
        boolean said = context.state()
                .get(TripPlanner.ITINERARY)
                .flatMap(TripPlanner.Itinerary::caveat)
                .isPresent();
        return failed && !said ? turn.again("A tool was down. Say in the caveat what you could not check.") : turn;
    }
}
