package dev.mortise.core.service.data;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One event on its way to one receiver. What it says is read from its run's journal, so it goes with that run.
 *
 * @param since when it was stored, or last sent again by hand
 * @param dueAt when it is tried next, while it is pending
 * @param error why its last try failed
 */
public record Delivery(
        long id,
        String receiver,
        String runId,
        long seq,
        String type,
        Status status,
        int tries,
        Instant since,
        @Nullable Instant dueAt,
        @Nullable String error) {
    /** How far it has come. */
    public enum Status {
        PENDING,
        DELIVERED,
        FAILED
    }
}
