package dev.mortise.core.store.jdbc.sql;

import java.sql.SQLException;
import java.util.Map;
import javax.sql.DataSource;

/** What differs between the kinds of database. */
public interface Dialect extends AutoCloseable {
    /** For reads and migrations. */
    DataSource pool();

    /** Whether other servers write too. */
    default boolean isShared() {
        return false;
    }

    /** Opens a connection that is to be held for long, outside any pool of ours. */
    Sql connect() throws SQLException;

    /** Opens the one connection that writes, having made sure that no other server does unless both share the store. */
    Sql openWriter() throws SQLException;

    void closeWriter(Sql writer) throws SQLException;

    /** The column types that migrations name by placeholder. */
    Map<String, String> types();

    /**
     * Clears what deleted rows have left behind in files that are ours to clear. Called outside a transaction.
     *
     * @return false, with next to no delay, if a reader is in the way
     */
    boolean scrub(Sql writer) throws SQLException;

    @Override
    void close();

    static IllegalStateException inUse(String store) {
        return new IllegalStateException(
                "Another server is using " + store + ". The embedded scheduler runs one server on a store:"
                        + " stop the other, or give this one its own. Several can share one only if each sets mortise.scheduler to temporal or dapr.");
    }
}
