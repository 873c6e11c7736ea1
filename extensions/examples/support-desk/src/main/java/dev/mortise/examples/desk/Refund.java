package dev.mortise.examples.desk;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.math.BigDecimal;

/** An amount of an order's, under the idempotency key of the step that reserved or paid it. */
@Entity
@Table(name = "desk_refunds")
@SuppressWarnings("UnusedVariable") // Queries read the fields.
class Refund {
    enum Kind {
        PAID,
        /** Allowed without a supervisor's approval, whether it has been paid yet or not. */
        UNAPPROVED
    }

    @Id
    private String step = "";

    @Column(name = "order_id")
    private String orderId = "";

    @Enumerated(EnumType.STRING)
    private Kind kind = Kind.PAID;

    private BigDecimal amount = BigDecimal.ZERO;

    /** For JPA. */
    Refund() {}

    Refund(String step, String orderId, Kind kind, BigDecimal amount) {
        this.step = step;
        this.orderId = orderId;
        this.kind = kind;
        this.amount = amount;
    }

    String step() {
        return step;
    }

    BigDecimal amount() {
        return amount;
    }
}
