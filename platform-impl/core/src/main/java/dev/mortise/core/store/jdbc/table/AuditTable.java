package dev.mortise.core.store.jdbc.table;

import dev.mortise.api.Wait;
import dev.mortise.core.machine.OpenWait;
import dev.mortise.core.machine.Tenants;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.JournalEntry;
import dev.mortise.core.machine.fact.RunHeader;
import dev.mortise.core.service.data.AuditEntry;
import dev.mortise.core.service.data.ModuleChange;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.store.AuditLog;
import dev.mortise.core.store.Commit;
import dev.mortise.core.store.codec.Codec;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.PagedQuery;
import dev.mortise.core.store.jdbc.sql.Sql;
import jakarta.json.JsonValue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A row for each entry. Those about modules are stored as the {@link ModuleChange} that {@link ModuleTable} wrote. */
public record AuditTable(Database database) implements AuditLog, Projection {
    static final String MODULE = "module";

    @Override
    public Sql.Change project(Commit commit) {
        if (commit.before() == null || commit.before().waits().isEmpty()) {
            return Sql.Change.NONE;
        }
        List<Sql.Change> changes = new ArrayList<>(0);
        for (JournalEntry entry : commit.entries()) {
            if (entry.fact() instanceof Fact.WaitClosed closed) {
                OpenWait wait = commit.before().waits().get(closed.waitId());
                if (wait != null && wait.kind().equals(Wait.APPROVAL)) {
                    changes.add(adding(entryOf(commit.after().run(), wait, closed, entry.time())));
                }
            }
        }
        return Sql.Change.all(changes);
    }

    @Override
    public void add(AuditEntry entry) {
        database.change(adding(entry));
    }

    @Override
    public Page<AuditEntry> list(@Nullable String tenant, Page.Request page) {
        return new PagedQuery("kind, body", "mortise_audit", "ordinal")
                .where("tenant = ?", tenant)
                .newestFirst(
                        database,
                        page,
                        row -> row.getString(1).equals(MODULE)
                                ? AuditEntry.of(Codec.decode(row.getBytes(2), ModuleChange.class))
                                : Codec.decode(row.getBytes(2), AuditEntry.class));
    }

    public Sql.Change adding(AuditEntry entry) {
        byte[] body = Codec.encode(entry);
        return sql -> sql.update(
                "INSERT INTO mortise_audit (kind, tenant, body) VALUES ('entry', ?, ?)", entry.tenant(), body);
    }

    private static AuditEntry entryOf(RunHeader run, OpenWait wait, Fact.WaitClosed closed, Instant time) {
        Map<String, String> about = new TreeMap<>(
                Map.of("user", run.user().name(), "agent", run.agent(), "runId", run.id(), "waitId", wait.id()));
        wait.call().ifPresent(call -> about.put("tool", call.name()));
        String action = closed.answer().equals(JsonValue.TRUE) ? "approval.approved" : "approval.denied";
        return new AuditEntry(time, action, closed.by(), Tenants.of(run.user()), about)
                .withIds(closed.byId(), run.user().id());
    }
}
