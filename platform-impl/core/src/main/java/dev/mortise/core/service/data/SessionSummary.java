package dev.mortise.core.service.data;

import dev.mortise.api.Run;
import java.time.Instant;

/**
 * A session in a list.
 *
 * @param title the one that it was given, or else the beginning of its first input; empty while it has neither
 * @param agent that of its last run
 * @param status that of its last run
 * @param updatedAt when its last run was accepted
 */
public record SessionSummary(
        String id, String user, String title, String agent, Run.Status status, Instant createdAt, Instant updatedAt) {}
