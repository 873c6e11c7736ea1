package dev.mortise.examples.desk;

import dev.mortise.api.Hook;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.Verdict;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.math.BigDecimal;
import java.util.Optional;

/** A supervisor approves a refund that takes an order's refunds over 100, so that splitting one does not help. */
@Singleton
final class LargeRefunds implements Hook {
    private static final BigDecimal LIMIT = BigDecimal.valueOf(100);
    private static final BigDecimal CENT = new BigDecimal("0.01");

    private final Shop shop;
    private final Refunds refunds;

    @Inject
    LargeRefunds(Shop shop, Refunds refunds) {
        this.shop = shop;
        this.refunds = refunds;
    }

    @Override
    public Verdict<ToolCall, ToolResult> beforeTool(ToolCall call, StepContext context) {
        if (!call.name().equals("refund")) {
            return Verdict.proceed(call);
        }
        Optional<String> order =
                call.text("order").flatMap(id -> shop.find(id, context.user())).map(CustomerOrder.Summary::id);
        // The tool refuses an order that is not the user's, so there is nothing to approve.
        boolean small = order.isEmpty()
                || call.number("amount")
                        .filter(amount -> amount.compareTo(CENT) >= 0)
                        .filter(amount -> refunds.reserve(order.get(), context.idempotencyKey(), amount, LIMIT))
                        .isPresent();
        return small ? Verdict.proceed(call) : Verdict.approval(call, "Refund over 100?", "supervisor");
    }
}
