package dev.mortise.jakarta.container.transaction;

import dev.mortise.jakarta.server.Transactions;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.BeforeBeanDiscovery;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.util.Nonbinding;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.Transactional;

/** Adds the interceptor, the scope and the registry. */
public final class TransactionExtension implements Extension {
    private final Transactions transactions;

    public TransactionExtension(Transactions transactions) {
        this.transactions = transactions;
    }

    void addInterceptor(@Observes BeforeBeanDiscovery discovery) {
        // One interceptor serves all six types of transaction.
        discovery
                .configureInterceptorBinding(Transactional.class)
                .methods()
                .forEach(member -> member.add(Nonbinding.Literal.INSTANCE));
        discovery.addAnnotatedType(TransactionalInterceptor.class, TransactionalInterceptor.class.getName());
    }

    void addBeans(@Observes AfterBeanDiscovery discovery) {
        discovery.addContext(new TransactionScope(transactions));
        discovery.addBean().id("server:transactions").types(Transactions.class).createWith(creation -> transactions);
        discovery
                .addBean()
                .id("server:transaction-registry")
                .types(TransactionSynchronizationRegistry.class, Object.class)
                .createWith(creation -> transactions.registry());
    }
}
