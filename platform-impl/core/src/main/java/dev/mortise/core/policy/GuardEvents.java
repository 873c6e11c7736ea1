package dev.mortise.core.policy;

import java.time.Duration;
import java.util.Map;

/** Hears of retries, waits and breaker changes, on the thread of the call that caused them. */
public interface GuardEvents {
    void happened(String event, Map<String, String> attributes);

    /** A call has waited for its turn. */
    default void waited(String guard, String limit, Duration time) {}
}
