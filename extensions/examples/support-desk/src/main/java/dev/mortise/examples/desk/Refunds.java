package dev.mortise.examples.desk;

import dev.mortise.api.Storage;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.json.JsonNumber;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.Transactional;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Each order's refunds. Those who add one take turns on the order's row, on one server or on several. */
@ApplicationScoped
@Transactional
class Refunds {
    @PersistenceContext
    EntityManager entities;

    @Inject
    Storage storage;

    /** @return whether the step has paid, now or before; it does not if the order's refunds would pass its total */
    boolean pay(String order, String step, BigDecimal amount, BigDecimal total) {
        lock(order);
        return add(Refund.Kind.PAID, order, step, amount, total.subtract(paid(order)));
    }

    /** Takes an amount from what an order may get back without approval, so that two runs cannot both count on it. */
    boolean reserve(String order, String step, BigDecimal amount, BigDecimal limit) {
        lock(order);
        BigDecimal used = sum(Refund.Kind.UNAPPROVED, order).max(paid(order));
        return add(Refund.Kind.UNAPPROVED, order, step, amount, limit.subtract(used));
    }

    BigDecimal paid(String order) {
        return sum(Refund.Kind.PAID, order);
    }

    private void lock(String order) {
        entities.find(CustomerOrder.class, order, LockModeType.PESSIMISTIC_WRITE);
    }

    private boolean add(Refund.Kind kind, String order, String step, BigDecimal amount, BigDecimal left) {
        if (byStep(kind, order).containsKey(step)) {
            return true;
        }
        boolean fits = amount.compareTo(left) <= 0;
        if (fits) {
            entities.persist(new Refund(step, order, kind, amount));
        }
        return fits;
    }

    private BigDecimal sum(Refund.Kind kind, String order) {
        return byStep(kind, order).values().stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private Map<String, BigDecimal> byStep(Refund.Kind kind, String order) {
        Map<String, BigDecimal> amounts = new HashMap<>();
        // The example's first release kept refunds in Storage, and a run that is pinned to it still does.
        storage.get(kind.name().toLowerCase(Locale.ROOT) + "/" + order)
                .ifPresent(stored -> stored.asJsonObject()
                        .forEach((step, amount) -> amounts.put(step, ((JsonNumber) amount).bigDecimalValue())));
        // The lock makes MySQL read the latest rows, and not those of the transaction's start.
        entities.createQuery("select r from Refund r where r.orderId = :order and r.kind = :kind", Refund.class)
                .setParameter("order", order)
                .setParameter("kind", kind)
                .setLockMode(LockModeType.PESSIMISTIC_WRITE)
                .getResultList()
                .forEach(refund -> amounts.put(refund.step(), refund.amount()));
        return amounts;
    }
}
