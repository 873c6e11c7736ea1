package dev.mortise.jakarta.data;

import dev.mortise.jakarta.server.Transactions;
import jakarta.transaction.InvalidTransactionException;
import jakarta.transaction.SystemException;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Keeps a server's data source out of the thread's transaction, by suspending that for as long as a connection is open. */
public final class SuspendingConnections {
    private SuspendingConnections() {}

    /** A connection must be closed on the thread that opened it. */
    public static DataSource of(DataSource source, Transactions transactions) {
        return new SimpleDataSource(
                () -> transactions.exists() ? openSuspended(source, transactions.manager()) : source.getConnection());
    }

    private static Connection openSuspended(DataSource source, TransactionManager manager) throws SQLException {
        var suspended = new AtomicReference<@Nullable Transaction>();
        try {
            suspended.set(manager.suspend());
            return InterceptedConnection.of(source.getConnection(), call -> {
                try {
                    return call.proceed();
                } finally {
                    if (call.isOnConnection("close")) {
                        resume(manager, suspended.getAndSet(null));
                    }
                }
            });
        } catch (SystemException | SQLException | RuntimeException e) {
            resume(manager, suspended.get());
            throw e instanceof SQLException refusal ? refusal : new SQLException(e);
        }
    }

    private static void resume(TransactionManager manager, @Nullable Transaction transaction) throws SQLException {
        try {
            if (transaction != null) {
                manager.resume(transaction);
            }
        } catch (InvalidTransactionException | SystemException e) {
            throw new SQLException("The thread's transaction cannot be resumed", e);
        }
    }
}
