package dev.mortise.jakarta.data;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.jakarta.server.Transactions;
import jakarta.transaction.Status;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLNonTransientException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/** An ordinary connection as a resource of a transaction. It commits in one phase, and goes back to its pool when the transaction ends. */
final class EnlistedConnection implements XAResource {
    private static final Logger LOG = Logger.getLogger(EnlistedConnection.class.getName());

    /** The classes of SQLSTATE for a transaction that the database has rolled back, and for a broken constraint. */
    private static final String ROLLED_BACK = "40";

    private static final String CONSTRAINT = "23";

    private final String dataSource;
    private final Connection connection;
    private final Transactions transactions;
    private final Thread owner = Thread.currentThread();

    EnlistedConnection(String dataSource, Connection connection, Transactions transactions) {
        this.dataSource = dataSource;
        this.connection = connection;
        this.transactions = transactions;
    }

    String dataSource() {
        return dataSource;
    }

    /** A view of the connection that can be closed, and cannot end the transaction. */
    Connection handle() {
        var closed = new AtomicBoolean();
        return InterceptedConnection.of(connection, call -> {
            if (call.isOnConnection("close")) {
                closed.set(true);
                return null;
            }
            if (call.isOnConnection("isClosed") && closed.get()) {
                return true;
            }
            if (endsTransaction(call)) {
                throw new SQLNonTransientException(
                        call.name() + " is not allowed on a connection in a JTA transaction.");
            }
            return proceed(call);
        });
    }

    @Override
    public void commit(Xid id, boolean onePhase) throws XAException {
        try {
            connection.commit();
        } catch (SQLException e) {
            // After any other failure, such as a lost connection, the database may have committed.
            boolean refused = isOfClass(e, ROLLED_BACK) || isOfClass(e, CONSTRAINT);
            LOG.log(Level.WARNING, e, () -> "A commit in the data source '" + dataSource + "' failed");
            throw failure(refused ? XAException.XA_RBROLLBACK : XAException.XA_HEURHAZ, e);
        } finally {
            release();
        }
    }

    @Override
    public void rollback(Xid id) {
        try {
            if (Thread.currentThread().equals(owner)) {
                connection.rollback();
            } else {
                // A timeout: the owner may be using it still, so it must not go to anyone else.
                connection.abort(Runnable::run);
            }
        } catch (SQLException e) {
            LOG.log(Level.FINE, "A broken connection is left for the database to roll back", e);
        } finally {
            release();
        }
    }

    /** A transaction manager calls this only if it does not know how to commit one resource last. */
    @Override
    public int prepare(Xid id) throws XAException {
        rollback(id);
        throw failure(
                XAException.XA_RBPROTO,
                new SQLException(
                        "The data source '" + dataSource + "' cannot share a transaction with another resource."));
    }

    @Override
    public void start(Xid id, int flags) {}

    @Override
    public void end(Xid id, int flags) {}

    @Override
    public void forget(Xid id) {}

    @Override
    public Xid[] recover(int flags) {
        return new Xid[0];
    }

    @Override
    public boolean isSameRM(XAResource other) {
        return equals(other);
    }

    @Override
    public int getTransactionTimeout() {
        return 0;
    }

    @Override
    public boolean setTransactionTimeout(int seconds) {
        return false;
    }

    @Override
    public String toString() {
        return "the data source '" + dataSource + "'";
    }

    /** After a deadlock the database has rolled back. Code that catches the error must not commit the rest of its work alone. */
    private @Nullable Object proceed(InterceptedConnection.Call call) throws Exception {
        try {
            return call.proceed();
        } catch (SQLException e) {
            if (isOfClass(e, ROLLED_BACK) && transactions.status() == Status.STATUS_ACTIVE) {
                transactions.registry().setRollbackOnly();
            }
            throw e;
        }
    }

    private void release() {
        try {
            connection.close();
        } catch (SQLException e) {
            LOG.log(Level.FINE, "A broken connection did not close cleanly", e);
        }
    }

    private static boolean endsTransaction(InterceptedConnection.Call call) {
        return call.isOnConnection("commit")
                || (call.isOnConnection("rollback") && call.arguments().length == 0)
                || (call.isOnConnection("setAutoCommit") && (Boolean) call.arguments()[0]);
    }

    private static boolean isOfClass(SQLException failure, String stateClass) {
        return requireNonNullElse(failure.getSQLState(), "").startsWith(stateClass);
    }

    private static XAException failure(int code, SQLException cause) {
        var failure = new XAException(code);
        failure.initCause(cause);
        return failure;
    }
}
