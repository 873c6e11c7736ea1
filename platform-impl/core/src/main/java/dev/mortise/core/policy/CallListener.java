package dev.mortise.core.policy;

import dev.mortise.core.policy.queue.Limit;

/** Hears how a call is getting on, on the thread that makes it. What it throws ends the call. */
public interface CallListener {
    /** Another try follows this one, which failed. */
    void retrying(FailedTry failedTry);

    /** The call has been waiting for its turn for a noticeable time. */
    default void queued(GuardTarget target, Limit limit) {}

    /** That wait is over, and the call has its turn. */
    default void dequeued() {}

    /** The first try has its turn. */
    default void starting() {}
}
