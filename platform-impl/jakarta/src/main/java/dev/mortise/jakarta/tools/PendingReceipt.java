package dev.mortise.jakarta.tools;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.StepContext;
import dev.mortise.api.ToolResult;
import dev.mortise.core.catalog.Receipts;
import dev.mortise.jakarta.data.Database;
import jakarta.interceptor.InvocationContext;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The receipt of one try, on its way into the tool's transaction. It is written as the last thing before the commit. So it holds the
 * result as the flush of entities leaves it, and is written only if the container has decided to commit.
 */
final class PendingReceipt implements Synchronization {
    private static final ThreadLocal<PendingReceipt> OF_THREAD = new ThreadLocal<>();

    private final ReceiptWritingBody body;
    private final Receipts.Try attempt;
    private final StepContext step;
    private final ServerTransactionAbort abort = new ServerTransactionAbort();
    private @Nullable Supplier<String> receipt;
    private volatile @Nullable Exception unwritten;

    PendingReceipt(ReceiptWritingBody body, Receipts.Try attempt, StepContext step) {
        this.body = body;
        this.attempt = attempt;
        this.step = step;
    }

    /** Gives it to the engine's call of the tool's method, and to no other: a tool may call another tool's method, or its own. */
    static Optional<PendingReceipt> takeFor(InvocationContext invocation) {
        Optional<PendingReceipt> pending = Optional.ofNullable(OF_THREAD.get())
                .filter(each -> each.body.tool().isInvokedBy(invocation.getTarget(), invocation.getMethod()));
        pending.ifPresent(taken -> OF_THREAD.remove());
        return pending;
    }

    /** Makes the call, from outside all interceptors. */
    ToolResult during(Callable<ToolResult> call) throws Exception {
        OF_THREAD.set(this);
        try {
            return call.call();
        } catch (Exception e) {
            // Each container wraps the reason for a rollback in its own way.
            throw requireNonNullElse(unwritten, e);
        } finally {
            OF_THREAD.remove();
        }
    }

    /** Goes on with the call, from inside the transaction. */
    @Nullable
    Object around(InvocationContext invocation) throws Exception {
        TransactionSynchronizationRegistry transaction =
                body.server().transactions().registry();
        try {
            if (body.database().id().kind() == Database.Kind.SERVER) {
                abort.watch(body.database().transactional(), body.server().transactions());
                step.onAbort(abort);
            }
            Object value = proceed(invocation);
            receipt = () -> attempt.receiptOf(body.tool().result(value));
            return value;
        } finally {
            boolean isActive = transaction.getTransactionStatus() == Status.STATUS_ACTIVE;
            if (isActive && receipt != null) {
                transaction.registerInterposedSynchronization(this);
            } else {
                abort.forget();
                if (isActive) {
                    transaction.setRollbackOnly();
                }
            }
        }
    }

    @Override
    public void beforeCompletion() {
        try {
            body.server()
                    .databases()
                    .receipts()
                    .write(body.database(), attempt, requireNonNull(receipt).get());
        } catch (SQLException | RuntimeException e) {
            unwritten = e;
            throw new IllegalStateException("The call cannot be recorded, so its transaction rolls back", e);
        } finally {
            abort.forget();
        }
    }

    @Override
    public void afterCompletion(int status) {
        abort.forget();
    }

    private @Nullable Object proceed(InvocationContext invocation) throws Exception {
        try {
            return invocation.proceed();
        } catch (Exception e) {
            receipt = () -> attempt.receiptOf(e);
            throw e;
        }
    }
}
