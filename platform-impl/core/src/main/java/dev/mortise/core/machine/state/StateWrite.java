package dev.mortise.core.machine.state;

import jakarta.json.JsonValue;

/**
 * One change to state. The names of its components are stored.
 *
 * @param key as {@link StateValues#nameOf} gives it
 */
public record StateWrite(Operation operation, String key, JsonValue value, boolean inSession) {
    /** What is done with the value. */
    public enum Operation {
        SET,
        REMOVE,
        APPEND,
        ADD,
        /** The value holds a list before and after an edit. See {@link ListEdit}. */
        MERGE,
        /** What a caller gave turns out to be under a key that lasts for the session. */
        KEEP
    }

    /** Whether it holds something that sums up the conversation. */
    public boolean isSummary() {
        return StateValues.isSummary(key);
    }

    public boolean isInternal() {
        return StateValues.isInternal(key);
    }
}
