package dev.mortise.examples.coding;

import dev.mortise.api.Hook;
import dev.mortise.api.Key;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.Turn;
import dev.mortise.tools.shell.Shell;
import jakarta.inject.Singleton;
import java.util.List;

/** Knows whether the caller's {@code test_command} has passed since the last change. */
@Singleton
final class PassingTestsCheck implements Hook {
    private static final Key<String> COMMAND = Key.of("test_command", String.class);
    private static final Key<Boolean> PASSING =
            Key.of("tests_passing", Boolean.class).internal();

    static List<String> faults(Turn turn, StepContext context) {
        return context.state().get(COMMAND).stream()
                .filter(command -> !context.state().get(PASSING).orElse(false))
                .map(command -> "The tests have not passed since your last change. Run exactly this: " + command)
                .toList();
    }

    @Override
    public ToolResult afterTool(ToolCall call, ToolResult result, StepContext context) {
        if (call.name().matches("shell_run_command|workspace_(write|edit|delete)_file")) {
            boolean tested = call.text("command").equals(context.state().get(COMMAND));
            context.state().set(PASSING, tested && result.text().startsWith(Shell.Outcome.SUCCESS));
        }
        return result;
    }
}
