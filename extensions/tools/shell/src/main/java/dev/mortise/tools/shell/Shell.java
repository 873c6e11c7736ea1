package dev.mortise.tools.shell;

import dev.mortise.api.Settings;
import dev.mortise.tools.workspace.Workspace;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;

/** Runs a command in the chosen sandbox. It asks nobody, so give it only commands that your own code wrote. */
@Singleton
public final class Shell {
    private final Sandboxes sandboxes;
    private final Map<String, String> environment;
    private final boolean network;

    /**
     * @param exitCode empty if the command was ended at its time limit
     * @param whole whether none of the output was left out
     */
    public record Outcome(OptionalInt exitCode, String output, boolean whole) {
        /** Begins the text of a command that succeeded. */
        public static final String SUCCESS = "Exit code 0.";

        public boolean succeeded() {
            return exitCode.orElse(1) == 0;
        }

        /** As the model is told it. */
        public String text() {
            return (exitCode.isPresent() ? "Exit code " + exitCode.getAsInt() + "." : "Ended at its time limit.") + "\n"
                    + output;
        }
    }

    @Inject
    Shell(Sandboxes sandboxes, Settings settings) {
        this.sandboxes = sandboxes;
        environment = settings.under("mortise.shell.environment").values();
        network = settings.flag("mortise.shell.network").orElse(false);
    }

    /** Returns once the command has exited. Whatever it has left running is ended, also on an interrupt. */
    public Outcome run(String command, Workspace workspace, Duration limit, int outputBytes)
            throws IOException, InterruptedException {
        Sandbox sandbox = sandboxes.chosen();
        Process process = sandbox.start(command, workspace.root(), environment, network);
        CapturedOutput output = new CapturedOutput(process, outputBytes).start();
        boolean exited;
        try {
            exited = process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
        } finally {
            sandbox.end(process);
        }
        output.awaitEnd();
        return new Outcome(
                exited ? OptionalInt.of(process.exitValue()) : OptionalInt.empty(), output.text(), output.isWhole());
    }

    Map<String, String> environment() {
        return environment;
    }

    boolean hasNetwork() {
        return network;
    }
}
