package dev.mortise.jakarta.container.transaction;

import dev.mortise.jakarta.server.Transactions;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionalException;
import jakarta.transaction.UserTransaction;
import org.jboss.weld.transaction.spi.TransactionServices;

/** Tells Weld of the thread's transaction, so that observers hear of an event in the phase that they ask for. */
public record TransactionalObservers(Transactions transactions) implements TransactionServices {
    /** Observers of the outcome run once the thread has left the transaction, so they can use the database themselves. */
    @Override
    public void registerSynchronization(Synchronization observer) {
        transactions.afterEnd(observer::afterCompletion);
        if (transactions.status() != Status.STATUS_ACTIVE) {
            return;
        }
        try {
            transactions.manager().getTransaction().registerSynchronization(new Synchronization() {
                @Override
                public void beforeCompletion() {
                    observer.beforeCompletion();
                }

                @Override
                public void afterCompletion(int status) {}
            });
        } catch (IllegalStateException e) {
            // The event comes from the last flush, as from an entity's listener, and the commit is next.
            observer.beforeCompletion();
        } catch (RollbackException | SystemException e) {
            throw new TransactionalException("An observer cannot join the transaction", e);
        }
    }

    @Override
    public boolean isTransactionActive() {
        return transactions.exists();
    }

    @Override
    public UserTransaction getUserTransaction() {
        return new BeanManagedTransaction(transactions);
    }

    @Override
    public void cleanup() {}
}
