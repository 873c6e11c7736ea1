package dev.mortise.jakarta.container.transaction;

import dev.mortise.jakarta.server.Transactions;
import dev.mortise.jakarta.tools.TransactionAttributes;
import jakarta.annotation.Priority;
import jakarta.enterprise.inject.TransientReference;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import jakarta.transaction.HeuristicMixedException;
import jakarta.transaction.HeuristicRollbackException;
import jakarta.transaction.InvalidTransactionException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionRequiredException;
import jakarta.transaction.Transactional;
import jakarta.transaction.Transactional.TxType;
import jakarta.transaction.TransactionalException;
import java.io.Serializable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jboss.weld.interceptor.WeldInvocationContext;
import org.jspecify.annotations.Nullable;

/** Does what the specification says of {@code @Transactional}. An {@code Error} always rolls back. */
@Interceptor
@Transactional
@Priority(Interceptor.Priority.PLATFORM_BEFORE + 200)
class TransactionalInterceptor implements Serializable {
    private static final long serialVersionUID = 1;

    private final transient Transactions transactions;

    @Inject
    TransactionalInterceptor(@TransientReference Transactions transactions) {
        this.transactions = transactions;
    }

    @AroundInvoke
    @Nullable
    Object demarcate(InvocationContext call) throws Exception {
        Transactional rules = TransactionAttributes.among(((WeldInvocationContext) call).getInterceptorBindings())
                .orElseThrow();
        boolean allowsUserTransaction = rules.value() == TxType.NOT_SUPPORTED || rules.value() == TxType.NEVER;
        return BeanManagedTransaction.allowing(allowsUserTransaction, () -> demarcate(call, rules));
    }

    private @Nullable Object demarcate(InvocationContext call, Transactional rules) throws Exception {
        boolean exists = transactions.exists();
        if (exists && rules.value() == TxType.NEVER) {
            String problem = call.getMethod().getName() + " must not be called in a transaction";
            throw new TransactionalException(problem, new InvalidTransactionException(problem));
        }
        if (!exists && rules.value() == TxType.MANDATORY) {
            String problem = call.getMethod().getName() + " must be called in a transaction";
            throw new TransactionalException(problem, new TransactionRequiredException(problem));
        }
        return switch (rules.value()) {
            case REQUIRED -> exists ? inCurrent(call, rules) : inNew(call, rules);
            case REQUIRES_NEW -> transactions.outside(() -> inNew(call, rules));
            case MANDATORY, SUPPORTS -> exists ? inCurrent(call, rules) : call.proceed();
            case NOT_SUPPORTED, NEVER -> transactions.outside(call::proceed);
        };
    }

    private @Nullable Object inCurrent(InvocationContext call, Transactional rules) throws Exception {
        try {
            return call.proceed();
        } catch (Exception | Error e) {
            if (rollsBack(e, rules) && transactions.status() == Status.STATUS_ACTIVE) {
                transactions.manager().setRollbackOnly();
            }
            throw e;
        }
    }

    private @Nullable Object inNew(InvocationContext call, Transactional rules) throws Exception {
        transactions.manager().begin();
        Object result;
        try {
            result = inCurrent(call, rules);
        } catch (Exception | Error e) {
            end(rollsBack(e, rules));
            throw e;
        }
        end(false);
        return result;
    }

    private void end(boolean rollBack) {
        try {
            if (rollBack || transactions.status() == Status.STATUS_MARKED_ROLLBACK) {
                transactions.rollback();
            } else {
                transactions.commit();
            }
        } catch (RollbackException | HeuristicMixedException | HeuristicRollbackException | SystemException e) {
            throw new TransactionalException("The transaction did not commit", e);
        }
    }

    private static boolean rollsBack(Throwable thrown, Transactional rules) {
        Predicate<Class<?>> matches = type -> type.isInstance(thrown);
        return thrown instanceof Error
                || (Stream.<Class<?>>of(rules.dontRollbackOn()).noneMatch(matches)
                        && (thrown instanceof RuntimeException
                                || Stream.<Class<?>>of(rules.rollbackOn()).anyMatch(matches)));
    }
}
