package dev.mortise.jakarta.container.transaction;

import dev.mortise.jakarta.server.Transactions;
import jakarta.transaction.HeuristicMixedException;
import jakarta.transaction.HeuristicRollbackException;
import jakarta.transaction.NotSupportedException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.SystemException;
import jakarta.transaction.UserTransaction;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The {@code UserTransaction} of modules. The server's own may serve only threads that are in one of its components. */
public record BeanManagedTransaction(Transactions transactions) implements UserTransaction {
    private static final ThreadLocal<Boolean> FORBIDDEN = ThreadLocal.withInitial(() -> false);

    static @Nullable Object allowing(boolean allowed, Callable<@Nullable Object> code) throws Exception {
        boolean before = FORBIDDEN.get();
        FORBIDDEN.set(!allowed);
        try {
            return code.call();
        } finally {
            FORBIDDEN.set(before);
        }
    }

    @Override
    public void begin() throws NotSupportedException, SystemException {
        allowed().manager().begin();
    }

    @Override
    public void commit()
            throws RollbackException, HeuristicMixedException, HeuristicRollbackException, SystemException {
        allowed().commit();
    }

    @Override
    public void rollback() throws SystemException {
        allowed().rollback();
    }

    @Override
    public void setRollbackOnly() throws SystemException {
        allowed().manager().setRollbackOnly();
    }

    @Override
    public int getStatus() {
        return allowed().status();
    }

    @Override
    public void setTransactionTimeout(int seconds) throws SystemException {
        allowed().manager().setTransactionTimeout(seconds);
    }

    private Transactions allowed() {
        if (FORBIDDEN.get()) {
            throw new IllegalStateException(
                    "UserTransaction cannot be used inside @Transactional. To roll back, inject TransactionSynchronizationRegistry.");
        }
        return transactions;
    }
}
