package dev.mortise.cli.client;

import dev.mortise.cli.terminal.CommandFailed;

/** The server answered with an error. */
public final class RequestRefused extends CommandFailed {
    private static final long serialVersionUID = 1;

    private final int status;

    RequestRefused(int status, String detail) {
        super(detail);
        this.status = status;
    }

    public int status() {
        return status;
    }
}
