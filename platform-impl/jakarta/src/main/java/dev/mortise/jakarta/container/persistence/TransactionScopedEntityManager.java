package dev.mortise.jakarta.container.persistence;

import static java.util.Objects.requireNonNull;

import dev.mortise.jakarta.server.Proxies;
import dev.mortise.jakarta.server.Transactions;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.persistence.Query;
import jakarta.persistence.SynchronizationType;
import jakarta.persistence.TransactionRequiredException;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entity manager that a bean injects. Each transaction has a persistence context behind it; outside one, each call has. */
record TransactionScopedEntityManager(
        ManagedUnit unit,
        SynchronizationType synchronization,
        Map<String, String> properties,
        Transactions transactions)
        implements Proxies.Handler {
    private static final Set<String> NEED_TRANSACTION =
            Set.of("persist", "merge", "remove", "refresh", "flush", "lock", "getLockMode", "joinTransaction");

    private record PersistenceContextOfTransaction(EntityManager entities, SynchronizationType synchronization) {}

    static EntityManager of(ManagedUnit unit, PersistenceContext asked, Transactions transactions) {
        Map<String, String> properties = new HashMap<>();
        Stream.of(asked.properties()).forEach(property -> properties.put(property.name(), property.value()));
        return Proxies.of(
                EntityManager.class,
                new TransactionScopedEntityManager(unit, asked.synchronization(), properties, transactions));
    }

    @Override
    public @Nullable Object handle(Method method, Object[] arguments) throws Exception {
        String name = method.getName();
        if (name.equals("close") || name.equals("getTransaction")) {
            throw new IllegalStateException(name + " is not allowed on an injected EntityManager. Use @Transactional.");
        }
        if (transactions.exists()) {
            return Proxies.forward(method, ofTransaction(), arguments);
        }
        if (NEED_TRANSACTION.contains(name)) {
            throw new TransactionRequiredException(name + " needs a transaction. Add @Transactional to the method.");
        }
        EntityManager entities = unit.factory().createEntityManager(SynchronizationType.UNSYNCHRONIZED, properties);
        if (Query.class.isAssignableFrom(method.getReturnType())) {
            return detaching(
                    method.getReturnType(), requireNonNull(Proxies.forward(method, entities, arguments)), entities);
        }
        if (name.equals("unwrap") || name.equals("getDelegate")) {
            return Proxies.forward(method, entities, arguments);
        }
        try (entities) {
            return Proxies.forward(method, entities, arguments);
        }
    }

    private EntityManager ofTransaction() {
        if (transactions.registry().getResource(unit) instanceof PersistenceContextOfTransaction current) {
            if (current.synchronization() == SynchronizationType.UNSYNCHRONIZED
                    && synchronization != current.synchronization()) {
                throw new IllegalStateException("This transaction has an unsynchronized persistence context already.");
            }
            return current.entities();
        }
        EntityManager entities = unit.factory().createEntityManager(synchronization, properties);
        transactions.registry().putResource(unit, new PersistenceContextOfTransaction(entities, synchronization));
        transactions.afterEnd(status -> entities.close());
        return entities;
    }

    /** A query can run again, so its entity manager stays open. That holds no connection between statements, unless a stream is open. */
    private static <T> T detaching(Class<T> type, Object query, EntityManager entities) {
        return Proxies.of(type, (method, arguments) -> {
            try {
                Object result = method.getName().equals("getResultStream")
                        ? ((List<?>) ((Query) query).getResultList()).stream()
                        : Proxies.forward(method, query, arguments);
                return query.equals(result) && Query.class.isAssignableFrom(method.getReturnType())
                        ? detaching(type, query, entities)
                        : result;
            } finally {
                if (method.getName().contains("Result") && method.getName().startsWith("get")) {
                    entities.clear();
                }
            }
        });
    }
}
