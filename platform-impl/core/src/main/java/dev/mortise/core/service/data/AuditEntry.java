package dev.mortise.core.service.data;

import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Who did what, and when. It holds names and ids, and nothing that anybody said. The names of its components are stored.
 *
 * @param action such as {@code approval.denied} or {@code user.erased}
 * @param by absent for what a deadline, a watched folder or the configuration did
 * @param tenant whose admins may read it; empty if it is of none
 * @param about the names and ids of what it was done to
 */
public record AuditEntry(
        Instant time, String action, @Nullable String by, String tenant, Map<String, String> about) {
    /** Several people can have one name, so the entry also gives each id that is not the name itself. */
    public AuditEntry withIds(@Nullable String byId, String userId) {
        Map<String, String> more = new TreeMap<>(about);
        if (byId != null && !byId.equals(by)) {
            more.put("byId", byId);
        }
        if (!userId.equals(about.get("user"))) {
            more.put("userId", userId);
        }
        return new AuditEntry(time, action, by, tenant, more);
    }

    public static AuditEntry of(ModuleChange change) {
        return new AuditEntry(
                change.time(),
                "module." + change.action().name().toLowerCase(Locale.ROOT),
                change.by(),
                "",
                new TreeMap<>(Map.of("module", change.module(), "version", change.version(), "hash", change.hash())));
    }
}
