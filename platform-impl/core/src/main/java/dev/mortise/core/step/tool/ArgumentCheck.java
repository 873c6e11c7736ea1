package dev.mortise.core.step.tool;

import dev.mortise.api.Failure;
import dev.mortise.api.ToolCall;
import dev.mortise.core.catalog.ToolDefinition;
import java.util.List;

/** Checks a call's arguments before the tool sees them, and words what is wrong for the model to act on. */
final class ArgumentCheck {
    private ArgumentCheck() {}

    /** @throws Failure if the arguments do not fit the tool's schema */
    static void require(ToolDefinition tool, ToolCall call) {
        List<String> violations = violations(tool, call);
        if (!violations.isEmpty()) {
            throw Failure.permanent(
                    Failure.INVALID_ARGUMENTS,
                    "'" + call.name() + "' did not run, because of its arguments. " + String.join(" ", violations)
                            + " Correct them and call it again.");
        }
    }

    static List<String> violations(ToolDefinition tool, ToolCall call) {
        return call.malformedArguments().isPresent()
                ? List.of("They are not a whole JSON object.")
                : tool.schema().violations(call.arguments());
    }
}
