package dev.mortise.core.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.core.store.jdbc.dialect.SqliteDialect;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.Dialect;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScrubAtStartTest {
    @Test
    void aStoreIsScrubbedWhenItOpensButOnlyOnceItsMigrationsAreDone(@TempDir Path folder) throws IOException {
        Dialect real = new SqliteDialect(folder);
        List<Boolean> migratedAtScrub = new CopyOnWriteArrayList<>();
        var watched = (Dialect) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Dialect.class}, (self, method, arguments) -> {
                    if (method.getName().equals("scrub")) {
                        migratedAtScrub.add(((Sql) arguments[0])
                                .first("SELECT 1 FROM sqlite_master WHERE name = 'mortise_users'", row -> true)
                                .isPresent());
                    }
                    return method.invoke(real, arguments);
                });

        try (Database database = Database.open(watched)) {
            database.awaitScrub();
        }

        assertThat(migratedAtScrub).containsOnly(true);
    }
}
