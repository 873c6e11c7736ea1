package dev.mortise.core.service;

import dev.mortise.api.User;
import dev.mortise.core.service.data.AuditEntry;
import java.time.InstantSource;
import java.util.Map;

/** Makes the entries of the audit log for what one user does. */
record Audit(User user, InstantSource clock) {
    AuditEntry entry(String action, String tenant, String userId, Map<String, String> about) {
        return new AuditEntry(clock.instant(), action, user.name(), tenant, about).withIds(user.id(), userId);
    }
}
