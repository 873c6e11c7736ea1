package dev.mortise.examples.desk;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** Something that the shop sells. */
@Entity
@Table(name = "desk_products")
class Product {
    @Id
    private String name = "";

    private String details = "";

    /** What the model is told of it. */
    record Summary(String name, String details) {}

    Summary summary() {
        return new Summary(name, details);
    }
}
