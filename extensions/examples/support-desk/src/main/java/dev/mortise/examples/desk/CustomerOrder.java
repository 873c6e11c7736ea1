package dev.mortise.examples.desk;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.math.BigDecimal;

/** An order of one product. Its customer is a user's id. */
@Entity
@Table(name = "desk_orders")
class CustomerOrder {
    @Id
    private String id = "";

    private String customer = "";
    private String product = "";
    private BigDecimal total = BigDecimal.ZERO;
    private String status = "";

    /** What the model is told of it. */
    record Summary(String id, String customer, String product, BigDecimal total, String status) {}

    Summary summary() {
        return new Summary(id, customer, product, total, status);
    }
}
