package dev.mortise.core.store.jdbc.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.resource.LoadableResource;
import org.flywaydb.core.internal.resource.classpath.ClassPathResource;
import org.jspecify.annotations.Nullable;

/** Brings a store's schema up to date. The scripts are listed here, as scanning for them fails in some servers. */
public final class Migrations implements ResourceProvider {
    private static final List<String> SCRIPTS = List.of("V1__store.sql", "V2__format_2.sql");
    public static final String HISTORY = "mortise_schema";

    private Migrations() {}

    static void apply(Dialect backend) throws SQLException {
        int found = versionOf(backend);
        if (found > SCRIPTS.size()) {
            throw new IllegalStateException(
                    "The store has schema version " + found + ", and this Mortise knows only up to " + SCRIPTS.size()
                            + ". It was left untouched: run the newer Mortise that wrote it, or restore a backup.");
        }
        if (found < SCRIPTS.size()) {
            Flyway.configure(Migrations.class.getClassLoader())
                    .dataSource(backend.pool())
                    .table(HISTORY)
                    .baselineOnMigrate(true)
                    .baselineVersion("0")
                    .placeholders(backend.types())
                    .locations(new String[0])
                    // It still scans db/callback, and on Liberty logs an error unless flyway.location is there.
                    .skipDefaultCallbacks(true)
                    .resourceProvider(new Migrations())
                    .javaMigrationClassProvider(List::of)
                    .load()
                    .migrate();
        }
    }

    /** Asked without Flyway, whose own start would add to every start of the server. */
    private static int versionOf(Dialect backend) throws SQLException {
        try (var sql = new Sql(backend.pool().getConnection())) {
            Connection connection = sql.connection();
            try (ResultSet tables = connection.getMetaData().getTables(null, connection.getSchema(), HISTORY, null)) {
                if (!tables.next()) {
                    return 0;
                }
            }
            return sql.list(
                            "SELECT max(CAST(version AS INTEGER)) FROM " + HISTORY + " WHERE success",
                            row -> row.getInt(1))
                    .get(0);
        }
    }

    @Override
    public @Nullable LoadableResource getResource(String name) {
        return SCRIPTS.contains(name) ? script(name) : null;
    }

    @Override
    public Collection<LoadableResource> getResources(String prefix, String[] suffixes) {
        return SCRIPTS.stream()
                .filter(name -> name.startsWith(prefix))
                .map(Migrations::script)
                .toList();
    }

    private static LoadableResource script(String name) {
        return new ClassPathResource(
                null, "dev/mortise/core/store/jdbc/standard/" + name, Migrations.class.getClassLoader(), UTF_8);
    }
}
