package dev.mortise.jakarta.container.transaction;

import dev.mortise.core.catalog.Boundary;
import dev.mortise.jakarta.server.Transactions;
import java.util.concurrent.Callable;

/** Rolls back a transaction that a call into a module has left open. It would else hold its locks, and pass to the thread's next work. */
public record TransactionBoundary(Transactions transactions) implements Boundary {
    @Override
    public <T> T enter(Callable<T> code) throws Exception {
        if (transactions.exists()) {
            return code.call();
        }
        try {
            T result = code.call();
            if (transactions.exists()) {
                throw new IllegalStateException("A transaction was begun and not ended, so it has been rolled back.");
            }
            return result;
        } finally {
            if (transactions.exists()) {
                transactions.rollback();
            }
            transactions.manager().setTransactionTimeout(0);
        }
    }
}
