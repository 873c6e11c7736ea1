package dev.mortise.jakarta.server;

import static java.util.Objects.requireNonNullElse;

import jakarta.transaction.HeuristicMixedException;
import jakarta.transaction.HeuristicRollbackException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.SystemException;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** The server's transaction manager, as modules use it. Each method acts on the calling thread's transaction. */
public final class Transactions {
    private static final Logger LOG = Logger.getLogger(Transactions.class.getName());

    private final Lazy<TransactionManager> manager;
    private final Lazy<TransactionSynchronizationRegistry> registry;
    private final Lazy<UnaryOperator<XAResource>> lastResourceMark =
            new Lazy<>(() -> TransactionManagers.lastResourceMark(manager()));
    private final Map<Transaction, List<IntConsumer>> afterEnd = new ConcurrentHashMap<>();

    public Transactions(Supplier<TransactionManager> manager, Supplier<TransactionSynchronizationRegistry> registry) {
        this.manager = new Lazy<>(() -> started(manager));
        this.registry = new Lazy<>(registry);
    }

    public TransactionManager manager() {
        return manager.get();
    }

    public TransactionSynchronizationRegistry registry() {
        return registry.get();
    }

    /** One of the constants of {@link Status}. */
    public int status() {
        return registry().getTransactionStatus();
    }

    /** Whether the thread has a transaction, even one that can no longer commit. */
    public boolean exists() {
        return status() != Status.STATUS_NO_TRANSACTION;
    }

    /** Runs code with the transaction suspended, if there is one. */
    public <T> T outside(Callable<T> code) throws Exception {
        Transaction suspended = exists() ? manager().suspend() : null;
        try {
            return code.call();
        } finally {
            if (suspended != null) {
                manager().resume(suspended);
            }
        }
    }

    /** Makes a resource that cannot prepare part of the transaction. */
    public boolean enlistLast(XAResource resource) throws SystemException, RollbackException {
        return manager().getTransaction().enlistResource(lastResourceMark.get().apply(resource));
    }

    /**
     * Gives the action the final status, once {@link #commit} or {@link #rollback} has ended the transaction. Unlike a
     * {@code Synchronization}, it runs on the transaction's own thread, which is then free to begin another.
     */
    public void afterEnd(IntConsumer action) {
        try {
            afterEnd.computeIfAbsent(manager().getTransaction(), unused -> new ArrayList<>())
                    .add(action);
        } catch (SystemException e) {
            throw new IllegalStateException("The transaction manager failed", e);
        }
    }

    public void commit()
            throws SystemException, RollbackException, HeuristicMixedException, HeuristicRollbackException {
        Transaction ending = manager().getTransaction();
        int status = Status.STATUS_UNKNOWN;
        try {
            manager().commit();
            status = Status.STATUS_COMMITTED;
        } catch (RollbackException | HeuristicRollbackException e) {
            status = Status.STATUS_ROLLEDBACK;
            throw e;
        } finally {
            ended(ending, status);
        }
    }

    public void rollback() throws SystemException {
        Transaction ending = manager().getTransaction();
        try {
            manager().rollback();
        } finally {
            ended(ending, Status.STATUS_ROLLEDBACK);
        }
    }

    /** A manager starts its threads with its first transaction, and they must not be a module's. */
    private static TransactionManager started(Supplier<TransactionManager> finding) {
        try {
            return ServerContext.call(() -> {
                TransactionManager found = finding.get();
                if (found.getStatus() == Status.STATUS_NO_TRANSACTION) {
                    found.begin();
                    found.rollback();
                }
                return found;
            });
        } catch (Exception e) {
            throw DeploymentProblem.of("The server's transaction manager cannot be used", e);
        }
    }

    private void ended(@Nullable Transaction transaction, int status) {
        List<IntConsumer> actions = transaction == null ? null : afterEnd.remove(transaction);
        for (IntConsumer action : requireNonNullElse(actions, List.<IntConsumer>of())) {
            try {
                action.accept(status);
            } catch (RuntimeException e) {
                LOG.log(Level.WARNING, "What was to follow a transaction failed", e);
            }
        }
    }
}
