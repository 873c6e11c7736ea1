package dev.mortise.jakarta.container.persistence;

import dev.mortise.jakarta.container.transaction.BeanManagedTransaction;
import dev.mortise.jakarta.server.Transactions;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.UserTransaction;
import org.hibernate.engine.transaction.jta.platform.spi.JtaPlatform;

/** The server's transaction manager, for Hibernate. */
record ServerJtaPlatform(Transactions transactions) implements JtaPlatform {
    @Override
    public TransactionManager retrieveTransactionManager() {
        return transactions.manager();
    }

    @Override
    public UserTransaction retrieveUserTransaction() {
        return new BeanManagedTransaction(transactions);
    }

    @Override
    public Object getTransactionIdentifier(Transaction transaction) {
        return transaction;
    }

    @Override
    public boolean canRegisterSynchronization() {
        return transactions.status() == Status.STATUS_ACTIVE;
    }

    /** Interposed, so that the flush comes after the observers of {@code BEFORE_COMPLETION}. */
    @Override
    public void registerSynchronization(Synchronization synchronization) {
        transactions.registry().registerInterposedSynchronization(synchronization);
    }

    @Override
    public int getCurrentStatus() {
        return transactions.status();
    }
}
