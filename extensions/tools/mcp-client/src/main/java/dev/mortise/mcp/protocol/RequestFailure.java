package dev.mortise.mcp.protocol;

import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;

/** Why a request got no result. What matters most is whether the server may have acted on it. */
public final class RequestFailure extends Exception {
    private static final long serialVersionUID = 1;
    private static final int HEADER_MISMATCH = -32020;

    public enum Kind {
        /** It never reached the server. */
        NOT_SENT,
        /** The server does not know the session, and did nothing. */
        STALE,
        /** The server wants other {@code Mcp-Param} headers, and did nothing. */
        MISMATCH,
        FORBIDDEN,
        /** The server answered with an error. */
        REJECTED,
        TOO_LARGE,
        /** The server may have acted. */
        LOST
    }

    private final Kind kind;

    public RequestFailure(Kind kind, String reason) {
        super(reason, null, false, false);
        this.kind = kind;
    }

    /** A JSON-RPC error. */
    public static RequestFailure rejection(int code, String message) {
        return new RequestFailure(code == HEADER_MISMATCH ? Kind.MISMATCH : Kind.REJECTED, message);
    }

    /** What a future failed with. Of anything unforeseen, nobody knows how far it got. */
    public static RequestFailure of(Throwable thrown) {
        if ((thrown instanceof ExecutionException || thrown instanceof CompletionException)
                && thrown.getCause() != null) {
            return of(thrown.getCause());
        }
        return thrown instanceof RequestFailure fault ? fault : new RequestFailure(Kind.LOST, thrown.toString());
    }

    public Kind kind() {
        return kind;
    }

    /** Whether the server said no, perhaps for the way in which it was asked. */
    public boolean isRefusal() {
        return kind == Kind.STALE || kind == Kind.MISMATCH || kind == Kind.REJECTED;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
