package dev.mortise.it.jakarta;

import dev.mortise.api.Agent;
import dev.mortise.api.Tool;
import io.opentelemetry.instrumentation.annotations.WithSpan;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.Transactional;
import jakarta.validation.constraints.Positive;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.rest.client.annotation.ClientHeaderParam;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** A module that uses every service in each call, to be upgraded again and again. */
@ApplicationScoped
public class Shelf {
    @PersistenceContext
    EntityManager entities;

    @Inject
    @RestClient
    Supplier supplier;

    @Inject
    @ConfigProperty(name = "shelf.version")
    String version;

    public record Delivery(int pieces) {}

    @RegisterRestClient(configKey = "supplier")
    @ClientHeaderParam(name = "X-Shop", value = "shelf")
    public interface Supplier {
        @GET
        @Path("delivery")
        Delivery next();
    }

    @Entity(name = "Item")
    public static class Item {
        @Id
        @GeneratedValue
        Long id;

        String madeBy;

        @Positive
        int pieces;
    }

    @Produces
    Agent agent() {
        return Agent.named("shelf").model("puppet").tools(Shelf.class).build();
    }

    @Tool(value = "Stocks an item", idempotent = true)
    @Transactional
    @WithSpan("stocking")
    public String stock() {
        var item = new Item();
        item.madeBy = version;
        item.pieces = supplier.next().pieces();
        entities.persist(item);
        return entities.createQuery("select i from Item i where i.id = :id", Item.class)
                .setParameter("id", item.id)
                .getSingleResult()
                .madeBy;
    }

    @Tool(value = "Stocks an item once that is approved", approval = true)
    @Transactional
    public String order() {
        return stock();
    }

    @Tool("Counts the items")
    public long items() {
        return entities.createQuery("select count(i) from Item i", Long.class).getSingleResult();
    }
}
