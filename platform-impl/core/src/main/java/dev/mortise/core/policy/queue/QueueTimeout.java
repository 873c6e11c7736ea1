package dev.mortise.core.policy.queue;

import java.time.Duration;

/** A call has waited for its turn as long as it may, or would have to. */
public final class QueueTimeout extends Exception {
    private static final long serialVersionUID = 1;

    private final Limit limit;
    private final Duration closedFor;

    QueueTimeout(Limit limit, Duration closedFor) {
        super(null, null, false, false);
        this.limit = limit;
        this.closedFor = closedFor;
    }

    public Limit limit() {
        return limit;
    }

    /** How long it is known that no call will start. */
    public Duration closedFor() {
        return closedFor;
    }
}
