package dev.mortise.it.limits;

import dev.mortise.api.Agent;
import dev.mortise.api.Model;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Network;
import dev.mortise.api.Route;
import dev.mortise.api.Tool;
import dev.mortise.api.ToolCall;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Named;
import jakarta.json.Json;

/** Agents that go as far as they are told. */
@ApplicationScoped
public class Stretch {
    @Tool("Gives a text of this length")
    public String fill(int length) {
        return "x".repeat(length);
    }

    @Tool("Takes this long")
    public String pause(int seconds) throws InterruptedException {
        Thread.sleep(seconds * 1000L);
        return "rested";
    }

    @Produces
    Agent stretch() {
        return Agent.named("stretch").model("main").tools(Stretch.class).build();
    }

    /** Its input is how many levels of delegates are to come. */
    @Produces
    Agent deep() {
        return Agent.named("deep")
                .description("Goes deeper")
                .model("countdown")
                .delegates("deep")
                .build();
    }

    @Produces
    @Named("countdown")
    Model countdown() {
        return (request, context) -> {
            int levels = Integer.parseInt(context.input().text());
            return levels == 0 || request.messages().size() > 1
                    ? ModelResponse.of("Bottom.")
                    : ModelResponse.calling(ToolCall.of(
                            "deep",
                            Json.createObjectBuilder()
                                    .add("input", String.valueOf(levels - 1))
                                    .build()));
        };
    }

    @Produces
    Agent member() {
        return Agent.named("member").model("brief").build();
    }

    @Produces
    @Named("brief")
    Model brief() {
        return (request, context) -> ModelResponse.of("Next.");
    }

    /** Its input is how many turns to give. */
    @Produces
    Network turns() {
        return Network.named("turns")
                .agents("member")
                .router(context ->
                        context.turns() < Integer.parseInt(context.input().text())
                                ? Route.to("member")
                                : Route.finish())
                .build();
    }
}
