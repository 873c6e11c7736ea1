package dev.mortise.models.common.error;

import dev.mortise.api.Failure;
import dev.mortise.api.Usage;
import java.util.Optional;

/** A failure that another request may avoid. It never leaves a provider, since it holds all that the server said. */
public final class RejectedAttempt extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** What was at fault. */
    public enum Kind {
        /** The service answered with an error, or its filter stopped the call. */
        REQUEST,
        /** The model ended its turn with nothing. */
        EMPTY_TURN,
        /** The model wrote a call that the service could not use. */
        BROKEN_CALL
    }

    private final Failure failure;
    private final Kind kind;
    private final int status;
    private final String words;
    private final transient Optional<Usage> usage;

    RejectedAttempt(Failure failure, Kind kind, int status, String words, Optional<Usage> usage) {
        super(failure.getMessage(), null, false, false);
        this.failure = failure;
        this.kind = kind;
        this.status = status;
        this.words = words;
        this.usage = usage;
    }

    /** What the caller gets if nothing repairs it. */
    public Failure failure() {
        return failure;
    }

    public Kind kind() {
        return kind;
    }

    /** The HTTP status, or the one that an error after a 200 stands for. */
    public int status() {
        return status;
    }

    /** All that the server said, without the configured secrets. */
    public String words() {
        return words;
    }

    /** What the error itself says that the try used. */
    public Optional<Usage> usage() {
        return usage;
    }
}
