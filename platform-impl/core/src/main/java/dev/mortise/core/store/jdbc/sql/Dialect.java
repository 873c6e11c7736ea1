package dev.mortise.core.store.jdbc.sql;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** What differs between the kinds of database. The defaults are what SQLite and PostgreSQL have in common. */
public interface Dialect {
    /** The paths of its Flyway scripts, below this package's parent, oldest first. */
    default List<String> migrations() {
        return List.of("standard/V1__store.sql", "standard/V2__format_2.sql");
    }

    /** What the scripts leave open, such as column types. */
    Map<String, String> placeholders(Sql sql) throws SQLException;

    ErrorKind kindOf(SQLException error);

    /**
     * Sets up the one connection that writes, and makes sure that no other server writes unless both share the store.
     *
     * @param pool gives other connections to the same database
     * @throws IllegalStateException with a message for the operator, if this server must not write
     */
    void lockStore(Sql writer, DataSource pool, boolean shared) throws SQLException;

    /** Undoes {@link #lockStore}, since a connection of an application server's pool outlives its closing. */
    void unlockStore(Sql writer, boolean shared) throws SQLException;

    /** How many bytes of values one statement may have. */
    default long largestStatement(Sql sql) throws SQLException {
        return 900_000_000;
    }

    default String begin() {
        return "BEGIN";
    }

    /** The end of a query that locks its rows until the transaction ends. */
    default String forUpdate() {
        return " FOR UPDATE";
    }

    /** The same, leaving out the rows that another transaction has locked. */
    default String forUpdateSkipLocked() {
        return " FOR UPDATE SKIP LOCKED";
    }

    /** Inserts a row and returns true, unless one has the same value in a unique key. */
    default boolean insertIfAbsent(Sql sql, String insert, @Nullable Object... values) throws SQLException {
        return sql.update(insert + " ON CONFLICT DO NOTHING", values) > 0;
    }

    /** Turns an insert into a statement that, if a row has the same key, locks that row and sets one of its columns. */
    default String upsert(String insert, String key, String column) {
        return insert + " ON CONFLICT (" + key + ") DO UPDATE SET " + column + " = excluded." + column;
    }

    /** Inserts a row, and returns the ordinal that the database gave it. */
    default long insertNumbered(Sql sql, String insert, @Nullable Object... values) throws SQLException {
        return sql.number(insert + " RETURNING ordinal", values);
    }

    /** Makes a table's next ordinal follow those that were inserted by hand. */
    default void resumeNumbering(Sql sql, String table) throws SQLException {}

    /**
     * Clears what deleted rows have left behind in files that are ours to clear. Called outside a transaction.
     *
     * @return false, with next to no delay, if a reader is in the way
     */
    default boolean scrub(Sql writer) throws SQLException {
        return true;
    }

    static IllegalStateException inUse(String store) {
        return new IllegalStateException(
                "Another server is using " + store + ". The embedded scheduler runs one server on a store:"
                        + " stop the other, or give this one its own. Several can share one only if each sets mortise.scheduler to temporal or dapr.");
    }
}
