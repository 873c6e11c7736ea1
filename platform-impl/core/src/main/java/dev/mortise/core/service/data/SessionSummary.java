package dev.mortise.core.service.data;

import java.time.Instant;

/** A session in a list. {@code updatedAt} is when its last run was accepted. */
public record SessionSummary(String id, String user, Instant createdAt, Instant updatedAt) {}
