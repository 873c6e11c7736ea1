package dev.mortise.core.store;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Storage;
import dev.mortise.api.User;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.table.StorageTable;
import jakarta.json.Json;
import jakarta.json.JsonNumber;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The module host's tables, on both stores. */
class ModuleTablesTest {
    @Nested
    class OnSqlite extends Behaviour {
        @Override
        Database open() {
            return Database.inFolder(folder);
        }
    }

    @Nested
    @Tag("services")
    class OnPostgres extends Behaviour {
        @Override
        Database open() throws SQLException {
            String url = requireNonNull(System.getenv("MORTISE_TEST_POSTGRES"), "MORTISE_TEST_POSTGRES is not set");
            String name = "modules_" + UUID.randomUUID().toString().replace("-", "");
            try (Connection server = DriverManager.getConnection(url);
                    Statement statement = server.createStatement()) {
                statement.execute("CREATE DATABASE " + name);
            }
            return Database.at(url.replaceFirst("/\\w+\\?", "/" + name + "?"));
        }
    }

    abstract static class Behaviour {
        @TempDir
        Path folder;

        private Database database;
        private Storage storage;

        abstract Database open() throws SQLException;

        @BeforeEach
        void start() throws SQLException {
            database = open();
            storage = new StorageTable(database, "shop");
        }

        @AfterEach
        void stop() {
            database.close();
        }

        @Test
        void valuesComeBackWholeAndAreListedByExactPrefix() {
            JsonValue awkward = Json.createArrayBuilder()
                    .add("nul \u0000 天气")
                    .add(new BigDecimal("123456789012345678901234567890"))
                    .build();
            List.of("a%2", "a%1", "A%3", "ab", "a%天").forEach(key -> storage.put(key, JsonValue.NULL));
            storage.put("a%1", awkward);
            storage.remove("a%2");

            assertThat(storage.list("a%")).containsExactly(Map.entry("a%1", awkward), Map.entry("a%天", JsonValue.NULL));
            assertThat(storage.list("")).hasSize(4);
            assertThat(storage.get("ab")).contains(JsonValue.NULL);
            assertThat(storage.get("a%2")).isEmpty();
        }

        @Test
        void modulesAndUsersAreApartAndAUserCanBeErased() {
            Storage other = new StorageTable(database, "till");
            storage.put("k", Json.createValue("shared"));
            storage.of(User.of("ann")).put("k", Json.createValue("ann's"));
            other.of(User.of("ann")).put("k", JsonValue.TRUE);
            storage.of(User.of("")).put("k", JsonValue.FALSE);

            assertThat(other.get("k")).isEmpty();
            assertThat(StorageTable.ofUser(database, "ann"))
                    .hasToString("{\"shop\":{\"k\":\"ann's\"},\"till\":{\"k\":true}}");

            StorageTable.eraseUser(database, "ann");

            assertThat(StorageTable.ofUser(database, "ann")).isEmpty();
            assertThat(storage.get("k")).contains(Json.createValue("shared"));
            assertThat(storage.of(User.of("")).get("k")).contains(JsonValue.FALSE);
        }

        @Test
        void updatesAtOnceAreAllKept() throws InterruptedException {
            Callable<JsonValue> increment = () -> storage.update(
                    "n",
                    old -> Json.createValue(
                            old.map(n -> ((JsonNumber) n).intValue()).orElse(0) + 1));
            ExecutorService threads = Executors.newFixedThreadPool(8);

            threads.invokeAll(Collections.nCopies(40, increment));
            threads.shutdown();

            assertThat(storage.get("n")).contains(Json.createValue(40));
        }

        @Test
        void aBadKeyIsRefused() {
            storage.put("😀".repeat(255), JsonValue.TRUE);

            for (String key : List.of("", "k".repeat(256), "a\nb", "\ud83d")) {
                assertThatThrownBy(() -> storage.get(key)).hasMessageContaining("A storage key must");
            }
        }

        @Test
        void aJarIsKeptUntilNothingNamesIt() throws IOException {
            byte[] content = new byte[(2 << 20) + 7];
            new Random(1).nextBytes(content);
            var jar = new ModuleStore.Jar("abc", "shop", "1.0", true);
            var contents = new ModuleStore.Contents(
                    List.of(new ModuleStore.Offer(jar, "UPLOAD", null, false, "id")),
                    List.of(new ModuleStore.Version("id", jar, List.of("other"))),
                    Map.of("shop", new ModuleStore.LastActive("abc", true)));
            var store = new ModuleStore(database);
            Path copy = folder.resolve("copy");

            ModuleStore.Stored first = store.load();
            store.save(
                    first,
                    contents,
                    "ann",
                    Map.of("abc", Files.write(folder.resolve("shop.jar"), content)),
                    Set.of("abc"));
            assertThat(store.save(
                            first, new ModuleStore.Contents(List.of(), List.of(), Map.of()), "eve", Map.of(), Set.of()))
                    .as("a stale change")
                    .isFalse();
            store.fetch("abc", copy);

            assertThat(store.load().contents()).isEqualTo(contents);
            assertThat(copy).hasBinaryContent(content);

            store.save(
                    store.load(), new ModuleStore.Contents(List.of(), List.of(), Map.of()), null, Map.of(), Set.of());

            assertThat(store.changes(Page.Request.first(9)).items())
                    .map(change -> change.action() + " by " + change.by())
                    .containsExactly("REMOVED by null", "INSTALLED by ann");

            assertThatThrownBy(() -> store.fetch("abc", copy)).hasMessageContaining("abc");
        }
    }
}
