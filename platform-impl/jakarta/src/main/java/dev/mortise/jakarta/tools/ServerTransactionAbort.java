package dev.mortise.jakarta.tools;

import dev.mortise.jakarta.server.TransactionManagers;
import dev.mortise.jakarta.server.Transactions;
import jakarta.transaction.SystemException;
import jakarta.transaction.Transaction;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Frees the locks of a tool's transaction from another thread, in a data source whose pool is the server's and knows nothing of tool calls. */
final class ServerTransactionAbort implements Runnable {
    private static final Logger LOG = Logger.getLogger(ServerTransactionAbort.class.getName());

    private @Nullable Connection connection;
    private @Nullable Transaction transaction;

    /**
     * Call it in the transaction. Liberty shares one connection within a transaction, and discards it once it is aborted. WildFly would
     * keep an aborted connection in its pool, and lets any thread roll a transaction back.
     */
    synchronized void watch(DataSource source, Transactions transactions) throws SQLException, SystemException {
        if (TransactionManagers.isLiberty()) {
            connection = source.getConnection();
        } else {
            transaction = transactions.manager().getTransaction();
        }
    }

    /** From now on, running it does nothing. */
    synchronized void forget() {
        try {
            if (connection != null) {
                connection.close();
            }
        } catch (SQLException e) {
            LOG.log(Level.FINE, "An aborted connection did not close cleanly", e);
        } finally {
            connection = null;
            transaction = null;
        }
    }

    @Override
    public void run() {
        try {
            Transaction open = abortConnection();
            // Outside the lock, which a commit that is under way needs.
            if (open != null) {
                open.rollback();
            }
        } catch (SQLException | SystemException e) {
            LOG.log(Level.WARNING, "A tool call was given up, and keeps its locks until it ends", e);
        } catch (RuntimeException e) {
            LOG.log(Level.FINE, "The transaction had ended, or Liberty failed in its bookkeeping after the abort", e);
        }
    }

    private synchronized @Nullable Transaction abortConnection() throws SQLException {
        if (connection != null) {
            connection.abort(Runnable::run);
        }
        return transaction;
    }
}
