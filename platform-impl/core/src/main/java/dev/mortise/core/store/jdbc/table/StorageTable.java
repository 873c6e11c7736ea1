package dev.mortise.core.store.jdbc.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.api.Settings;
import dev.mortise.api.Storage;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.Tenants;
import dev.mortise.core.store.ModuleData;
import dev.mortise.core.store.SessionId;
import dev.mortise.core.store.jdbc.sql.Database;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;
import java.util.Map;
import java.util.TreeMap;

/** A row for each key that a module keeps. */
public record StorageTable(Database database) implements ModuleData {
    private record Row(String module, String key, JsonValue value) {}

    @Override
    public Storage storageOf(String module, Settings settings) {
        return new ScopedStorage(database, module, Tenants.areOn(settings));
    }

    @Override
    public JsonObject ofUser(String userId) {
        return in(ScopedStorage.scopeOf(userId));
    }

    @Override
    public JsonObject ofSession(SessionId session) {
        return in(ScopedStorage.scopeOf(session));
    }

    @Override
    public JsonObject ofRun(String runId) {
        return in(ScopedStorage.scopeOfRun(runId));
    }

    private JsonObject in(String scope) {
        Map<String, JsonObjectBuilder> modules = new TreeMap<>();
        database.read(sql -> sql.list(
                        "SELECT module, item, value FROM mortise_storage WHERE scope = ? ORDER BY item",
                        row -> new Row(
                                row.getString(1),
                                new String(row.getBytes(2), UTF_8),
                                ScopedStorage.decode(row.getBytes(3))),
                        scope))
                .forEach(row -> modules.computeIfAbsent(row.module(), unused -> Jsons.object())
                        .add(row.key(), row.value()));
        JsonObjectBuilder all = Jsons.object();
        modules.forEach(all::add);
        return all.build();
    }
}
