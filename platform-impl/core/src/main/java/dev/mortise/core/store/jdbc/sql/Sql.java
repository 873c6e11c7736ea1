package dev.mortise.core.store.jdbc.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Statements on one connection. Values are always bound, and an {@link Instant} is bound as microseconds. */
public final class Sql implements AutoCloseable {
    private final Connection connection;
    private final long largestStatement;
    private final Map<String, PreparedStatement> prepared = new HashMap<>();

    /** Reads the row that a result set stands on. */
    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Something to do in the store, with a result. */
    public interface Work<T> {
        T on(Sql sql) throws SQLException;
    }

    /** Something to change in the store. */
    public interface Change {
        Change NONE = sql -> {};

        void apply(Sql sql) throws SQLException;

        static Change all(List<Change> changes) {
            return sql -> {
                for (Change change : changes) {
                    change.apply(sql);
                }
            };
        }
    }

    public Sql(Connection connection) {
        this(connection, Long.MAX_VALUE);
    }

    /** @param largestStatement in bytes of binary values; a database may hang up on more, and so seem to be down */
    Sql(Connection connection, long largestStatement) {
        this.connection = connection;
        this.largestStatement = largestStatement;
    }

    /** For what has no values and cannot be prepared everywhere, such as {@code BEGIN} and {@code SET}. */
    public void execute(String command) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(command);
        }
    }

    /** @return the number of rows changed */
    public int update(String statement, @Nullable Object... values) throws SQLException {
        PreparedStatement bound = bind(statement, values);
        int changed = bound.executeUpdate();
        bound.clearParameters();
        return changed;
    }

    /** Runs one statement for each list of values, as a batch. */
    public void updateAll(String statement, List<? extends List<? extends @Nullable Object>> rows) throws SQLException {
        for (List<? extends @Nullable Object> values : rows) {
            bind(statement, values.toArray()).addBatch();
        }
        if (!rows.isEmpty()) {
            prepare(statement).executeBatch();
        }
    }

    public <T> List<T> list(String query, Row<T> row, @Nullable Object... values) throws SQLException {
        try (ResultSet rows = bind(query, values).executeQuery()) {
            List<T> all = new ArrayList<>();
            while (rows.next()) {
                all.add(row.read(rows));
            }
            return all;
        }
    }

    public <T> Optional<T> first(String query, Row<T> row, @Nullable Object... values) throws SQLException {
        return list(query, row, values).stream().findFirst();
    }

    /** The first column of each row. */
    public List<String> texts(String query, @Nullable Object... values) throws SQLException {
        return list(query, row -> row.getString(1), values);
    }

    /** The result of a query for one number, of which NULL is 0. */
    public long number(String query, @Nullable Object... values) throws SQLException {
        return list(query, row -> row.getLong(1), values).get(0);
    }

    public boolean exists(String query, @Nullable Object... values) throws SQLException {
        return first(query, row -> true, values).isPresent();
    }

    public static Instant instant(ResultSet row, int column) throws SQLException {
        return Instant.EPOCH.plus(row.getLong(column), ChronoUnit.MICROS);
    }

    /** How many of the first rows of these sizes fit, which is at least one; with no end if all do. */
    public static int rowsWithin(long bytes, List<Long> sizes) {
        long total = 0;
        for (int i = 0; i < sizes.size(); i++) {
            total += sizes.get(i);
            if (total > bytes && i > 0) {
                return i;
            }
        }
        return Integer.MAX_VALUE;
    }

    /** That many question marks, in brackets. */
    public static String placeholders(int count) {
        return "(?" + ", ?".repeat(count - 1) + ")";
    }

    public Connection connection() {
        return connection;
    }

    @Override
    public void close() throws SQLException {
        try (connection) {
            forgetStatements();
        }
    }

    /** SQLite's driver closes a statement that has failed, so none is kept past a failure. */
    void forgetStatements() throws SQLException {
        for (PreparedStatement statement : prepared.values()) {
            try {
                statement.close();
            } catch (RuntimeException e) {
                // MariaDB's driver throws when Liberty's pool resets a statement whose first execution failed.
                Logger.getLogger(Sql.class.getName()).log(Level.FINE, "A statement did not close cleanly", e);
            }
        }
        prepared.clear();
    }

    private PreparedStatement prepare(String text) throws SQLException {
        PreparedStatement statement = prepared.get(text);
        if (statement == null) {
            statement = connection.prepareStatement(text);
            prepared.put(text, statement);
        }
        return statement;
    }

    private PreparedStatement bind(String text, @Nullable Object[] values) throws SQLException {
        PreparedStatement statement = prepare(text);
        long bytes = 0;
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            bytes += value instanceof byte[] content ? content.length : 0;
            statement.setObject(i + 1, value instanceof Instant time ? micros(time) : value);
        }
        if (bytes > largestStatement) {
            statement.clearParameters();
            throw new SQLDataException(
                    "it has " + bytes + " bytes, and the database takes " + largestStatement
                            + " at once. On MariaDB and MySQL, raise max_allowed_packet.",
                    "22001");
        }
        return statement;
    }

    private static Long micros(Instant time) {
        return Math.addExact(Math.multiplyExact(time.getEpochSecond(), 1_000_000), time.getNano() / 1_000);
    }
}
