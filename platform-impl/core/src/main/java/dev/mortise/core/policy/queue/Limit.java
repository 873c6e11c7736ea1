package dev.mortise.core.policy.queue;

import java.util.Locale;

/** What can keep a call waiting. */
public enum Limit {
    BULKHEAD("its limit of concurrent calls"),
    RATE_LIMIT("its rate limit"),
    PROVIDER("its provider's limit");

    private final String description;

    Limit(String description) {
        this.description = description;
    }

    /** As events and metrics name it. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** As a sentence about the model or tool names it. */
    public String description() {
        return description;
    }
}
