package dev.mortise.jakarta.data;

import dev.mortise.jakarta.server.Transactions;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.SystemException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLNonTransientException;
import org.jspecify.annotations.Nullable;

/** Gives all code in one transaction the same connection of a pool, and commits that with the transaction. */
record TransactionalConnections(ConnectionPool pool, Transactions transactions) implements ConnectionSupplier {
    @Override
    public Connection get() throws SQLException {
        int status = transactions.status();
        if (status == Status.STATUS_NO_TRANSACTION) {
            return InterceptedConnection.of(pool.get(), this::refuseInTransaction);
        }
        if (status != Status.STATUS_ACTIVE && status != Status.STATUS_MARKED_ROLLBACK) {
            throw new SQLNonTransientException("The thread's transaction has ended, or has timed out.");
        }
        if (!(transactions.registry().getResource(EnlistedConnection.class) instanceof EnlistedConnection enlisted)) {
            return enlist().handle();
        }
        if (!enlisted.dataSource().equals(pool.name())) {
            throw new SQLNonTransientException("One transaction cannot work in both of the data sources '"
                    + enlisted.dataSource() + "' and '" + pool.name()
                    + "'. Use the second in a method with @Transactional(REQUIRES_NEW).");
        }
        return enlisted.handle();
    }

    private EnlistedConnection enlist() throws SQLException {
        Connection connection = pool.get();
        try {
            connection.setAutoCommit(false);
            var enlisted = new EnlistedConnection(pool.name(), connection, transactions);
            if (!transactions.enlistLast(enlisted)) {
                throw new SQLException("The transaction manager refused the connection.");
            }
            transactions.registry().putResource(EnlistedConnection.class, enlisted);
            return enlisted;
        } catch (SQLException | SystemException | RollbackException | RuntimeException e) {
            connection.close();
            throw new SQLException("The data source '" + pool.name() + "' cannot join the transaction: " + e, e);
        }
    }

    /** The statement would commit by itself, where its author expects it to be part of the transaction. */
    private @Nullable Object refuseInTransaction(InterceptedConnection.Call call) throws Exception {
        if (call.isExecution() && transactions.exists()) {
            throw new SQLNonTransientException(
                    "This connection was opened before the transaction began, and is no part of it. Open it afterwards.");
        }
        return call.proceed();
    }
}
