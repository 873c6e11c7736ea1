package dev.mortise.core.store;

import dev.mortise.core.service.data.AuditEntry;
import dev.mortise.core.service.data.Page;
import org.jspecify.annotations.Nullable;

/** Approvals, erasures, exports and changes of modules. Each entry is stored with what it tells of, and no erasure touches it. */
public interface AuditLog {
    /** For what changes nothing else in the store. */
    void add(AuditEntry entry);

    /** Newest first. With a tenant, only its own. */
    Page<AuditEntry> list(@Nullable String tenant, Page.Request page);
}
