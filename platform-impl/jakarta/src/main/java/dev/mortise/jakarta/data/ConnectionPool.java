package dev.mortise.jakarta.data;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.mortise.jakarta.server.AbortScope;
import dev.mortise.jakarta.server.ServerContext;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.sql.Statement;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A pool that takes its connections back from a tool call that has been given up. */
final class ConnectionPool implements ConnectionSupplier, AutoCloseable {
    private static final Logger LOG = Logger.getLogger(ConnectionPool.class.getName());

    private final String name;
    private final HikariDataSource pool;

    /** Makes the first connection, and fails if it cannot. */
    ConnectionPool(String name, ConnectionSupplier physical, int size) {
        this.name = name;
        var config = new HikariConfig();
        config.setDataSource(new SimpleDataSource(physical));
        config.setPoolName("mortise-datasource-" + name);
        config.setThreadFactory(ServerContext.threads(config.getPoolName()));
        config.setMaximumPoolSize(size);
        config.setMinimumIdle(1);
        pool = new HikariDataSource(config);
    }

    String name() {
        return name;
    }

    @Override
    public Connection get() throws SQLException {
        var lease = new Lease(pool.getConnection(), AbortScope.current());
        if (!lease.scope.add(lease)) {
            lease.pooled.close();
            throw givenUp();
        }
        return InterceptedConnection.of(lease.pooled, lease);
    }

    @Override
    public void close() {
        pool.close();
    }

    private static SQLException givenUp() {
        return new SQLTransactionRollbackException("The work was given up, and has been rolled back.", "40000");
    }

    /** One connection, from the pool and back. To run it is to abort the connection, which makes the database roll back. */
    private final class Lease implements InterceptedConnection.Interceptor, Runnable {
        private final Connection pooled;
        private final AbortScope scope;
        private volatile @Nullable Statement executing;
        private volatile boolean aborted;
        private boolean ended;

        Lease(Connection pooled, AbortScope scope) {
            this.pooled = pooled;
            this.scope = scope;
        }

        @Override
        public @Nullable Object around(InterceptedConnection.Call call) throws Exception {
            if (call.isOnConnection("close")) {
                return end() ? call.proceed() : null;
            }
            if (call.isOnConnection("abort")) {
                run();
                return null;
            }
            if (aborted) {
                return afterAbort(call);
            }
            if (!call.isExecution()) {
                return call.proceed();
            }
            executing = (Statement) call.target();
            try {
                return call.proceed();
            } finally {
                executing = null;
            }
        }

        @Override
        public void run() {
            if (!end()) {
                return;
            }
            aborted = true;
            try {
                cancel(executing);
                pooled.abort(Runnable::run);
            } catch (SQLException e) {
                LOG.log(Level.FINE, "A connection was broken before it was aborted", e);
            } finally {
                pool.evictConnection(pooled);
            }
        }

        /** The pool has forgotten the connection, and must hear no more of it. */
        private static @Nullable Object afterAbort(InterceptedConnection.Call call) throws SQLException {
            return switch (call.name()) {
                case "close" -> null;
                case "isClosed" -> true;
                default -> throw givenUp();
            };
        }

        /** A database does not notice that its client has gone while it runs a statement. */
        private static void cancel(@Nullable Statement statement) {
            try {
                if (statement != null) {
                    statement.cancel();
                }
            } catch (SQLException e) {
                LOG.log(Level.FINE, "A statement ended before it was cancelled", e);
            }
        }

        /** @return true for the one caller who may dispose of the connection */
        private synchronized boolean end() {
            scope.remove(this);
            boolean first = !ended;
            ended = true;
            return first;
        }
    }
}
