package dev.mortise.core.policy;

import static java.util.Objects.requireNonNull;

/** Wraps what a callee threw, so that it is never taken for the guard's own timeout, rejection or interrupt. */
public final class CalleeException extends Exception {
    private static final long serialVersionUID = 1;

    public CalleeException(Throwable cause) {
        super(null, cause, false, false);
    }

    static Throwable unwrap(Throwable failure) {
        return failure instanceof CalleeException ? requireNonNull(failure.getCause()) : failure;
    }
}
