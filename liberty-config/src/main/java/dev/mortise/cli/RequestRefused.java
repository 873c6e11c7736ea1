package dev.mortise.cli;

/** The server answered with an error. */
final class RequestRefused extends CommandFailed {
    private static final long serialVersionUID = 1;

    private final int status;

    RequestRefused(int status, String detail) {
        super(detail);
        this.status = status;
    }

    int status() {
        return status;
    }
}
