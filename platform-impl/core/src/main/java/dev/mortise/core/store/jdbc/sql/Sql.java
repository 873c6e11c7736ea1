package dev.mortise.core.store.jdbc.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Statements on one connection. Values are always bound, and an {@link Instant} is bound as microseconds. */
public final class Sql implements AutoCloseable {
    private final Connection connection;
    private final Map<String, PreparedStatement> prepared = new HashMap<>();

    /** Reads the row that a result set stands on. */
    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Something to do in the store. */
    public interface Work<T> {
        T on(Sql sql) throws SQLException;
    }

    public Sql(Connection connection) {
        this.connection = connection;
    }

    /** @return the number of rows changed */
    public int update(String statement, @Nullable Object... values) throws SQLException {
        PreparedStatement bound = bind(statement, values);
        int changed = bound.executeUpdate();
        bound.clearParameters();
        return changed;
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

    public static Instant instant(ResultSet row, int column) throws SQLException {
        return Instant.EPOCH.plus(row.getLong(column), ChronoUnit.MICROS);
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
            statement.close();
        }
        prepared.clear();
    }

    private PreparedStatement bind(String text, @Nullable Object[] values) throws SQLException {
        PreparedStatement statement = prepared.get(text);
        if (statement == null) {
            statement = connection.prepareStatement(text);
            prepared.put(text, statement);
        }
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i] instanceof Instant time ? micros(time) : values[i]);
        }
        return statement;
    }

    private static Long micros(Instant time) {
        return Math.addExact(Math.multiplyExact(time.getEpochSecond(), 1_000_000), time.getNano() / 1_000);
    }
}
