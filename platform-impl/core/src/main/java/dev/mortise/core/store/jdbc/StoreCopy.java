package dev.mortise.core.store.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.Failure;
import dev.mortise.core.store.jdbc.dialect.ConnectionSources;
import dev.mortise.core.store.jdbc.erasure.Table;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.Dialect;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Copies a SQLite store into an empty database, whole or not at all. No server may be using either. */
public final class StoreCopy {
    private static final int ROWS_PER_BATCH = 500;
    private static final long BYTES_PER_BATCH = 1 << 20;

    private StoreCopy() {}

    /**
     * The command line calls this by its name.
     *
     * @return how many rows each table had
     * @throws IllegalStateException or {@link IllegalArgumentException}, with a message for the operator
     */
    public static Map<String, Long> copy(Path folder, String url) {
        if (!Files.isRegularFile(folder.resolve(ConnectionSources.FILE))) {
            throw new IllegalStateException("There is no store at " + folder.resolve(ConnectionSources.FILE) + ".");
        }
        try (Database source = Database.open(ConnectionSources.inFolder(folder));
                Database target = Database.open(ConnectionSources.at(url, false));
                Sql from = source.connect()) {
            return target.write(to -> copy(from, to, target.dialect()));
        } catch (SQLException | Failure e) {
            throw new IllegalStateException(
                    "Nothing was copied: " + requireNonNullElse(e.getCause(), e).getMessage(), e);
        }
    }

    private static Map<String, Long> copy(Sql from, Sql to, Dialect dialect) throws SQLException {
        if (to.exists("SELECT 1 FROM mortise_modules WHERE revision > 0")
                || to.exists("SELECT 1 FROM mortise_runs LIMIT 1")) {
            throw new IllegalStateException(
                    "A server has already used that store. Copy into an empty database or schema.");
        }
        Map<String, Long> counts = new TreeMap<>();
        for (Table table : Table.ALL) {
            to.update("DELETE FROM " + table.name());
            counts.put(table.name(), copy(table.name(), from, to, dialect));
        }
        return counts;
    }

    private static long copy(String table, Sql from, Sql to, Dialect dialect) throws SQLException {
        try (PreparedStatement select = from.connection().prepareStatement("SELECT * FROM " + table);
                ResultSet rows = select.executeQuery()) {
            List<String> columns = new ArrayList<>();
            for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                columns.add(rows.getMetaData().getColumnName(i));
            }
            String insert = "INSERT INTO " + table + " (" + String.join(", ", columns) + ") VALUES "
                    + Sql.placeholders(columns.size());
            long count = insertAll(rows, insert, to);
            if (columns.contains("ordinal") && count > 0) {
                dialect.resumeNumbering(to, table);
            }
            return count;
        }
    }

    /** A large row goes in a batch of its own, since a driver may send a batch as one statement. */
    private static long insertAll(ResultSet rows, String insert, Sql to) throws SQLException {
        List<List<@Nullable Object>> batch = new ArrayList<>();
        long count = 0;
        long batchBytes = 0;
        for (; rows.next(); count++) {
            List<@Nullable Object> values = new ArrayList<>();
            long bytes = 0;
            for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                Object value = rows.getObject(i);
                bytes += value instanceof byte[] content ? content.length : 0;
                values.add(value);
            }
            if (batch.size() == ROWS_PER_BATCH || batchBytes + bytes > BYTES_PER_BATCH) {
                to.updateAll(insert, batch);
                batch.clear();
                batchBytes = 0;
            }
            batch.add(values);
            batchBytes += bytes;
        }
        to.updateAll(insert, batch);
        return count;
    }
}
