package dev.mortise.core.store.jdbc.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.mortise.api.Run;
import dev.mortise.api.Storage;
import dev.mortise.api.User;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.store.codec.Codec;
import dev.mortise.core.store.jdbc.sql.Database;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** One module's storage, shared or about one user or run. Keys are UTF-8 bytes, so that no collation bears on them. */
public final class StorageTable implements Storage {
    private static final int LONGEST_KEY = 255;
    private static final String SHARED = "";
    private static final String SELECT =
            "SELECT value FROM mortise_storage WHERE scope = ? AND module = ? AND item = ?";
    private static final String INSERT =
            "INSERT INTO mortise_storage VALUES (?, ?, ?, ?) ON CONFLICT (scope, module, item) DO ";

    private final Database database;
    private final String module;
    private final String scope;

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Stored(String module, String key, byte[] value) {}

    public StorageTable(Database database, String module) {
        this(database, module, SHARED);
    }

    private StorageTable(Database database, String module, String scope) {
        this.database = database;
        this.module = module;
        this.scope = scope;
    }

    /** All that modules keep about the user with this id, by module and then by key. */
    public static JsonObject ofUser(Database database, String user) {
        Map<String, JsonObjectBuilder> modules = new TreeMap<>();
        database.read(sql -> sql.list(
                        "SELECT module, item, value FROM mortise_storage WHERE scope = ? ORDER BY item",
                        StorageTable::stored,
                        scopeOf(user)))
                .forEach(row -> modules.computeIfAbsent(row.module(), unused -> Jsons.object())
                        .add(row.key(), decode(row.value())));
        JsonObjectBuilder all = Jsons.object();
        modules.forEach(all::add);
        return all.build();
    }

    public static void eraseUser(Database database, String user) {
        database.erase(sql -> sql.update("DELETE FROM mortise_storage WHERE scope = ?", scopeOf(user)));
        database.awaitScrub();
    }

    @Override
    public Storage of(User user) {
        return new StorageTable(database, module, scopeOf(user.id()));
    }

    @Override
    public Storage of(Run run) {
        return new StorageTable(database, module, scopeOfRun(run.id()));
    }

    /** No user's scope is like it, since those begin with a quotation mark. */
    static String scopeOfRun(String runId) {
        return "run " + runId;
    }

    @Override
    public Optional<JsonValue> get(String key) {
        return read(item(key)).map(StorageTable::decode);
    }

    @Override
    public void put(String key, JsonValue value) {
        byte[] item = item(key);
        byte[] encoded = encode(value);
        database.write(sql -> sql.update(INSERT + "UPDATE SET value = excluded.value", scope, module, item, encoded));
    }

    /** Compares and sets, since a module's function must not run on the store's one writing thread. */
    @Override
    public JsonValue update(String key, Function<Optional<JsonValue>, JsonValue> change) {
        byte[] item = item(key);
        while (true) {
            Optional<byte[]> before = read(item);
            JsonValue value = change.apply(before.map(StorageTable::decode));
            byte[] after = encode(value);
            int written = database.write(sql -> before.isEmpty()
                    ? sql.update(INSERT + "NOTHING", scope, module, item, after)
                    : sql.update(
                            "UPDATE mortise_storage SET value = ? WHERE scope = ? AND module = ? AND item = ? AND value = ?",
                            after,
                            scope,
                            module,
                            item,
                            before.get()));
            if (written > 0) {
                return value;
            }
        }
    }

    @Override
    public void remove(String key) {
        byte[] item = item(key);
        database.write(sql -> sql.update(
                "DELETE FROM mortise_storage WHERE scope = ? AND module = ? AND item = ?", scope, module, item));
    }

    @Override
    public Map<String, JsonValue> list(String prefix) {
        byte[] from = prefix.getBytes(UTF_8);
        byte[] until = Arrays.copyOf(from, from.length + 1);
        until[from.length] = (byte) 0xFF; // which UTF-8 never holds
        Map<String, JsonValue> entries = new LinkedHashMap<>();
        database.read(sql -> sql.list(
                        "SELECT module, item, value FROM mortise_storage"
                                + " WHERE scope = ? AND module = ? AND item >= ? AND item < ? ORDER BY item",
                        StorageTable::stored,
                        scope,
                        module,
                        from,
                        until))
                .forEach(row -> entries.put(row.key(), decode(row.value())));
        return Collections.unmodifiableMap(entries);
    }

    private Optional<byte[]> read(byte[] item) {
        return database.read(sql -> sql.first(SELECT, row -> row.getBytes(1), scope, module, item));
    }

    private static Stored stored(ResultSet row) throws SQLException {
        return new Stored(row.getString(1), new String(row.getBytes(2), UTF_8), row.getBytes(3));
    }

    /** As a JSON string, a name holds no U+0000, which PostgreSQL refuses, and is never the shared scope. */
    private static String scopeOf(String user) {
        return Jsons.text(user).toString();
    }

    private static byte[] item(String key) {
        int length = key.codePointCount(0, key.length());
        if (length < 1 || length > LONGEST_KEY) {
            throw new IllegalArgumentException(
                    "A storage key must have 1 to " + LONGEST_KEY + " characters, not " + length);
        }
        if (key.codePoints().anyMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE)) {
            throw new IllegalArgumentException(
                    "A storage key must hold no control character and no half of a surrogate pair");
        }
        return key.getBytes(UTF_8);
    }

    private static byte[] encode(JsonValue value) {
        return Codec.encode(Map.of("value", requireNonNull(value, "To store no value, use remove or JsonValue.NULL")));
    }

    private static JsonValue decode(byte[] stored) {
        return requireNonNull(Codec.decode(stored, JsonObject.class).get("value"));
    }
}
