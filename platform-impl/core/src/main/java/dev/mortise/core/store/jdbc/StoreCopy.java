package dev.mortise.core.store.jdbc;

import dev.mortise.core.store.jdbc.dialect.SqliteDialect;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.Migrations;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Copies a SQLite store into an empty PostgreSQL one, whole or not at all. No server may be using either. */
public final class StoreCopy {
    private static final int ROWS_A_BATCH = 500;
    private static final long BYTES_A_BATCH = 16 << 20;

    private StoreCopy() {}

    /**
     * The command line calls this by its name.
     *
     * @return how many rows each table had
     * @throws IllegalStateException or {@link IllegalArgumentException}, with a message for the operator
     */
    public static Map<String, Long> copy(Path folder, String url) {
        if (!Files.isRegularFile(folder.resolve(SqliteDialect.FILE))) {
            throw new IllegalStateException("There is no store at " + folder.resolve(SqliteDialect.FILE) + ".");
        }
        try (Database source = Database.inFolder(folder);
                Database target = Database.at(url);
                Sql from = source.connect();
                Sql to = target.connect()) {
            return copy(from, to);
        } catch (SQLException e) {
            throw new IllegalStateException("Nothing was copied: " + e.getMessage(), e);
        }
    }

    private static Map<String, Long> copy(Sql from, Sql to) throws SQLException {
        List<String> tables = from.list(
                "SELECT name FROM sqlite_master WHERE type = 'table' AND name LIKE 'mortise%' AND name <> ? ORDER BY name",
                row -> row.getString(1), Migrations.HISTORY);
        to.connection().setAutoCommit(false);
        if (!to.list(
                        "SELECT 1 FROM mortise_modules WHERE revision > 0 UNION SELECT 1 FROM mortise_runs LIMIT 1",
                        row -> true)
                .isEmpty()) {
            throw new IllegalStateException(
                    "A server has already used the PostgreSQL store. Copy into an empty database or schema.");
        }
        Map<String, Long> counts = new LinkedHashMap<>();
        for (String table : tables) {
            to.update("DELETE FROM " + table);
            counts.put(table, copy(table, from, to));
        }
        to.connection().commit();
        return counts;
    }

    private static long copy(String table, Sql from, Sql to) throws SQLException {
        try (PreparedStatement select = from.connection().prepareStatement("SELECT * FROM " + table);
                ResultSet rows = select.executeQuery()) {
            ResultSetMetaData columns = rows.getMetaData();
            boolean numbered = columns.getColumnName(1).equals("ordinal");
            long count = insert(
                    rows, "INSERT INTO " + table + " VALUES (?" + ", ?".repeat(columns.getColumnCount() - 1) + ")", to);
            if (numbered && count > 0) {
                to.list(
                        "SELECT setval(pg_get_serial_sequence(?, 'ordinal'), max(ordinal)) FROM " + table,
                        row -> true,
                        table);
            }
            return count;
        }
    }

    private static long insert(ResultSet rows, String statement, Sql to) throws SQLException {
        int columns = rows.getMetaData().getColumnCount();
        long count = 0;
        long bytes = 0;
        try (PreparedStatement insert = to.connection().prepareStatement(statement)) {
            while (rows.next()) {
                for (int i = 1; i <= columns; i++) {
                    Object value = rows.getObject(i);
                    bytes += value instanceof byte[] content ? content.length : 0;
                    insert.setObject(i, value);
                }
                insert.addBatch();
                if (++count % ROWS_A_BATCH == 0 || bytes > BYTES_A_BATCH) {
                    insert.executeBatch();
                    bytes = 0;
                }
            }
            insert.executeBatch();
        }
        return count;
    }
}
