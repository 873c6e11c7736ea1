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
import java.util.concurrent.locks.LockSupport;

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

    /** Hands the work on for as long as there is somebody to hand it to. */
    @Produces
    @Named("delegating")
    Model delegating() {
        return (request, context) -> request.tools().isEmpty()
                        || request.messages().size() > 1
                ? ModelResponse.of("Done.")
                : ModelResponse.calling(ToolCall.of(
                        request.tools().get(0).name(),
                        Json.createObjectBuilder().add("input", "Go on.").build()));
    }

    /** Streams more than a socket's buffers hold, in pieces so small and slow that each is sent alone. */
    @Produces
    @Named("trickling")
    Model trickling() {
        return (request, context) -> {
            for (int i = 0; i < 1_500; i++) {
                context.emitText("x".repeat(4_000));
                LockSupport.parkNanos(1_000_000);
            }
            return ModelResponse.of("Trickled.");
        };
    }

    @Produces
    Agent trickle() {
        return Agent.named("trickle").model("trickling").build();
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
