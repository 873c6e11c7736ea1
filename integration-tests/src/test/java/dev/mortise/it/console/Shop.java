package dev.mortise.it.console;

import dev.mortise.api.Agent;
import dev.mortise.api.Network;
import dev.mortise.api.Param;
import dev.mortise.api.Question;
import dev.mortise.api.Router;
import dev.mortise.api.StepContext;
import dev.mortise.api.Tool;
import dev.mortise.api.ToolResult;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** The agents and tools of the console's tests. */
@ApplicationScoped
public class Shop {
    public enum Speed {
        STANDARD,
        EXPRESS
    }

    public record Address(@NotBlank String street, Optional<String> floor) {}

    public record Line(String article, @Min(1) @Max(9) int count) {}

    public sealed interface Payment {}

    public record Card(@Pattern(regexp = "\\d{4}") String lastDigits) implements Payment {}

    public record Invoice(int days) implements Payment {}

    public record Delivery(
            @Param("The day on which somebody is at home") LocalDate day,
            Optional<OffsetDateTime> callAt,
            Optional<LocalTime> notBefore,
            Speed speed,
            boolean gift,
            Address address,
            Optional<Address> neighbour,
            @Size(min = 1, max = 2) List<Line> lines,
            Map<String, BigDecimal> tips,
            Payment payment,
            Optional<Long> voucher) {}

    private final AtomicInteger payments = new AtomicInteger();

    @Produces
    Agent shop() {
        return Agent.named("shop")
                .description("Helps with orders")
                .model("clerk")
                .tools(Shop.class)
                .delegates("panel")
                .maxRounds(30)
                .build();
    }

    @Produces
    Agent pricing() {
        return Agent.named("pricing").model("clerk").build();
    }

    @Produces
    Agent legal() {
        return Agent.named("legal").model("clerk").build();
    }

    @Produces
    Agent shipping() {
        return Agent.named("shipping").model("clerk").build();
    }

    @Produces
    Network panel() {
        return Network.named("panel")
                .agents("pricing", "legal", "shipping")
                .router(Router.parallel())
                .build();
    }

    @Tool(value = "Gives money back", approval = true)
    public String credit(String order, long cents) {
        return "Credited " + cents;
    }

    @Tool(value = "Closes an account", approvers = "manager")
    public String close() {
        return "Closed";
    }

    @Tool("Pays, and says how often it has")
    public String pay() {
        return "Payment " + payments.incrementAndGet();
    }

    @Tool("Never returns")
    public String hold(StepContext context) throws InterruptedException {
        context.progress("Counting the stock");
        new CountDownLatch(1).await();
        return "";
    }

    @Tool("Asks a question")
    public ToolResult ask(String prompt, StepContext context) {
        Question<String> question = Question.of("question", String.class);
        return context.answer(question).map(ToolResult::ok).orElseGet(() -> ToolResult.ask(question, prompt));
    }

    @Tool("Asks for the details of a delivery")
    public ToolResult deliver(StepContext context) {
        Question<Delivery> question = Question.of("delivery", Delivery.class);
        return context.answer(question)
                .map(given -> ToolResult.ok(given.toString()))
                .orElseGet(() -> ToolResult.ask(question, "How should it be delivered?"));
    }

    @Tool(value = "Does nothing", idempotent = true)
    public String look() {
        return "Nothing";
    }
}
