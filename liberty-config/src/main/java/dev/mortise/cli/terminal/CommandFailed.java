package dev.mortise.cli.terminal;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Ends a command with one message and no stack trace. */
public class CommandFailed extends RuntimeException {
    public static final int FAILED = 1;
    public static final int UNREACHABLE = 3;
    public static final int LEFT_WAITING = 4;

    private static final long serialVersionUID = 1;

    private final int exitCode;

    public CommandFailed(String message) {
        this(FAILED, message, null);
    }

    public CommandFailed(String message, Throwable cause) {
        this(FAILED, message, cause);
    }

    public CommandFailed(int exitCode, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.exitCode = exitCode;
    }

    public int exitCode() {
        return exitCode;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
