package dev.mortise.core.store.jdbc.sql;

import java.sql.SQLException;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The one connection that writes, which is opened again after it has failed. Only the writing thread uses it, and no fault of a driver may end that. */
final class WriterConnection {
    private static final Logger LOG = Logger.getLogger(WriterConnection.class.getName());

    private final ConnectionSource source;
    private final long largestStatement;
    private @Nullable Sql sql;

    WriterConnection(ConnectionSource source, long largestStatement) {
        this.source = source;
        this.largestStatement = largestStatement;
    }

    /** @throws IllegalStateException if this server must not write */
    Sql get() throws SQLException {
        if (sql == null) {
            var opened = new Sql(source.direct().getConnection(), largestStatement);
            try {
                source.dialect().lockStore(opened, source.pool(), source.shared());
            } catch (SQLException | RuntimeException e) {
                opened.close();
                throw e;
            }
            sql = opened;
        }
        return sql;
    }

    /** Does something between two transactions, if the connection is open, and tells whether that worked. */
    boolean tryIdle(Sql.Work<Boolean> work) {
        try {
            return sql != null && work.on(sql);
        } catch (SQLException | RuntimeException e) {
            LOG.log(Level.FINE, "The writer's connection failed between two transactions", e);
            rollBack();
            return false;
        }
    }

    void rollBack() {
        if (sql != null) {
            try {
                sql.execute("ROLLBACK");
                sql.forgetStatements();
            } catch (SQLException | RuntimeException e) {
                LOG.log(Level.FINE, "Could not roll back, so the connection is given up", e);
                close();
            }
        }
    }

    void close() {
        if (sql != null) {
            try (Sql closing = sql) {
                source.dialect().unlockStore(closing, source.shared());
            } catch (SQLException | RuntimeException e) {
                LOG.log(Level.FINE, "The writer's connection did not close cleanly", e);
            }
            sql = null;
        }
    }
}
