package dev.mortise.examples.desk;

import dev.mortise.abilities.search.Ranking;
import dev.mortise.api.Failure;
import dev.mortise.api.Param;
import dev.mortise.api.StepContext;
import dev.mortise.api.Tool;
import dev.mortise.api.User;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Digits;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The tools. */
@Singleton
final class Shop {
    private final ShopDatabase database;
    private final Refunds refunds;

    @Inject
    Shop(ShopDatabase database, Refunds refunds) {
        this.database = database;
        this.refunds = refunds;
    }

    @Tool(
            name = "product_knowledge",
            value = "How a product works, such as the kettle, headphones or lamp (商品说明)",
            idempotent = true)
    List<Map<String, Object>> products(@Param("What the customer wants to know") String question) {
        return Ranking.matches(
                question,
                database.run("SELECT * FROM products"),
                product -> product.values().toString());
    }

    @Tool(name = "track_order", value = "Where an order is (订单物流)", idempotent = true)
    Map<String, Object> track(@Param("The order's number, such as A-1001") String order, StepContext context) {
        return find(order, context.user())
                .orElseThrow(() -> Failure.permanent("This customer has no order " + order + "."));
    }

    @Tool(name = "query_customer", value = "All that a customer has bought; for staff only (客户记录)", idempotent = true)
    List<Map<String, Object>> history(@Param("The customer's name") String customer) {
        return database.run("SELECT id, product, total, status FROM orders WHERE customer = ? ORDER BY id", customer);
    }

    @Tool(name = "refund", value = "Pays money back for an order (退款)", idempotent = true, sequential = true)
    String refund(
            @Param("The order's number") String order,
            @Param("The amount") @DecimalMin("0.01") @Digits(integer = 7, fraction = 2) BigDecimal amount,
            StepContext context) {
        Map<String, Object> found = track(order, context);
        String id = String.valueOf(found.get("id"));
        if (!refunds.pay(id, context.idempotencyKey(), amount, new BigDecimal(String.valueOf(found.get("total"))))) {
            throw Failure.permanent("That is more than is left to refund of " + id + ".");
        }
        return "Refunded " + amount + " for " + id + ".";
    }

    /** An order of the user's own, or any for staff. */
    Optional<Map<String, Object>> find(String order, User user) {
        return database
                .run(
                        "SELECT * FROM orders WHERE id = UPPER(TRIM(?)) AND (customer = ? OR ?)",
                        order,
                        user.id(),
                        user.hasRole(SupportDesk.STAFF))
                .stream()
                .findFirst();
    }
}
