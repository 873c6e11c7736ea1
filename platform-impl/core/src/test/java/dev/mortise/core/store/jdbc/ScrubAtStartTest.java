package dev.mortise.core.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.core.store.jdbc.dialect.ConnectionSources;
import dev.mortise.core.store.jdbc.sql.ConnectionSource;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.Dialect;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScrubAtStartTest {
    @Test
    void aStoreIsScrubbedWhenItOpensButOnlyOnceItsMigrationsAreDone(@TempDir Path folder) {
        ConnectionSource real = ConnectionSources.inFolder(folder);
        List<Boolean> migratedAtScrub = new CopyOnWriteArrayList<>();
        var subscribedRuns = (Dialect) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Dialect.class}, (self, method, arguments) -> {
                    if (method.getName().equals("scrub")) {
                        migratedAtScrub.add(((Sql) arguments[0])
                                .exists("SELECT 1 FROM sqlite_master WHERE name = 'mortise_users'"));
                    }
                    return method.invoke(real.dialect(), arguments);
                });

        try (Database database = Database.open(
                new ConnectionSource(subscribedRuns, real.pool(), real.direct(), false, real.release()))) {
            database.awaitScrub();
        }

        assertThat(migratedAtScrub).containsOnly(true);
    }
}
