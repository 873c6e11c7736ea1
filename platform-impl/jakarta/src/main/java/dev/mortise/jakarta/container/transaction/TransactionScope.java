package dev.mortise.jakarta.container.transaction;

import dev.mortise.jakarta.server.Transactions;
import jakarta.enterprise.context.spi.Context;
import jakarta.enterprise.context.spi.Contextual;
import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.transaction.TransactionScoped;
import java.lang.annotation.Annotation;
import org.jspecify.annotations.Nullable;

/** The context of {@code @TransactionScoped} beans. */
final class TransactionScope implements Context {
    private final Transactions transactions;

    private record Key(TransactionScope scope, Contextual<?> bean) {}

    TransactionScope(Transactions transactions) {
        this.transactions = transactions;
    }

    @Override
    public Class<? extends Annotation> getScope() {
        return TransactionScoped.class;
    }

    @Override
    public <T> T get(Contextual<T> bean, CreationalContext<T> creation) {
        T existing = get(bean);
        if (existing != null) {
            return existing;
        }
        T created = bean.create(creation);
        transactions.registry().putResource(new Key(this, bean), created);
        transactions.afterEnd(status -> bean.destroy(created, creation));
        return created;
    }

    @Override
    @SuppressWarnings("unchecked") // It was stored under this bean.
    public <T> @Nullable T get(Contextual<T> bean) {
        return (T) transactions.registry().getResource(new Key(this, bean));
    }

    @Override
    public boolean isActive() {
        return transactions.exists();
    }
}
