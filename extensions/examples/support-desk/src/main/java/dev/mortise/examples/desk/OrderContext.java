package dev.mortise.examples.desk;

import static java.util.concurrent.CompletableFuture.supplyAsync;

import dev.mortise.api.Key;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.RequestProcessor;
import dev.mortise.api.StepContext;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.concurrent.Executor;

/** When the caller's state says that the request is about an order, loads its product and the customer's history side by side. */
@Singleton
final class OrderContext implements RequestProcessor {
    private static final Key<String> REQUEST_TYPE = Key.of("request_type", String.class);
    private static final Key<String> ORDER = Key.of("order", String.class);

    private final Shop shop;
    private final Executor executor;

    @Inject
    OrderContext(Shop shop, Executor executor) {
        this.shop = shop;
        this.executor = executor;
    }

    @Override
    public ModelRequest process(ModelRequest request, StepContext context) {
        if (context.state().get(REQUEST_TYPE).filter("order_inquiry"::equals).isEmpty()) {
            return request;
        }
        Optional<CustomerOrder.Summary> order = context.state().get(ORDER).flatMap(id -> shop.find(id, context.user()));
        var product = supplyAsync(() -> order.map(found -> shop.products(found.product())), executor);
        var history = supplyAsync(() -> shop.history(context.user().id()), executor);
        return request.toBuilder()
                .addInstruction(product.join()
                        .map(details -> "The order's product: " + details)
                        .orElse(""))
                .addInstruction("This customer's orders: " + history.join())
                .build();
    }
}
