package dev.mortise.it.benchmark;

import dev.mortise.api.Agent;
import dev.mortise.api.Model;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Tool;
import dev.mortise.api.ToolCall;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Named;
import jakarta.json.Json;
import jakarta.json.JsonBuilderFactory;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** The benchmarks' agents. Those on a model in the server's own JVM show the cost of the engine, with no wire's. */
@ApplicationScoped
public class Workloads {
    static final String ANSWER = "Sunny in both cities.";

    public record Forecast(String city, String summary, int celsius) {}

    @Tool(name = "get_weather", value = "Current weather in a city", idempotent = true)
    public Forecast weather(String city) {
        return new Forecast(city, "sunny", 21);
    }

    @Tool("Gives a text of this length")
    public String fill(int length) {
        return "x".repeat(length);
    }

    @Tool(value = "Waits for a person", approval = true)
    public String refund() {
        return "paid";
    }

    @Produces
    Agent forecaster() {
        return Agent.named("weather")
                .instruction("You report the weather.")
                .tools("get_weather")
                .build();
    }

    @Produces
    Agent talker() {
        return Agent.named("talker").build();
    }

    @Produces
    Agent local() {
        return Agent.named("local")
                .model("local")
                .tools("fill", "refund")
                .maxRounds(1000)
                .build();
    }

    /** Obeys an input such as {@code rounds 20}. */
    @Produces
    @Named("local")
    Model model() {
        return (request, context) -> {
            String[] order = context.input().text().split(" ", 2);
            int size = Integer.parseInt(order[1]);
            int round = request.messages().size() / 2;
            return switch (order[0]) {
                case "rounds" -> round < size - 1 ? calling("fill", round, 10) : ModelResponse.of(ANSWER);
                case "result" -> round == 0 ? calling("fill", round, size) : ModelResponse.of(ANSWER);
                case "approval" -> ModelResponse.calling(ToolCall.of("refund", JsonValue.EMPTY_JSON_OBJECT));
                default -> {
                    LockSupport.parkNanos(Duration.ofMillis(size).toNanos());
                    yield ModelResponse.of(ANSWER);
                }
            };
        };
    }

    private static ModelResponse calling(String tool, int round, int length) {
        return ModelResponse.calling(ToolCall.of(tool, Lengths.of(length)).withId("call" + round));
    }

    /** {@code Json}'s own methods search for a provider on each call. */
    private static final class Lengths {
        private static final JsonBuilderFactory JSON = Json.createBuilderFactory(Map.of());

        static JsonObject of(int length) {
            return JSON.createObjectBuilder().add("length", length).build();
        }
    }
}
