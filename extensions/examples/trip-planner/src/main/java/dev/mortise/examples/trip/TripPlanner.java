package dev.mortise.examples.trip;

import dev.mortise.abilities.check.SelfCheck;
import dev.mortise.api.Agent;
import dev.mortise.api.Key;
import dev.mortise.api.StepContext;
import dev.mortise.api.Turn;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Each method is one step of the tutorial. {@code trip-planner.step} stops at an earlier one. */
@Singleton
final class TripPlanner {
    static final Key<Itinerary> ITINERARY = Key.of("itinerary", Itinerary.class);
    static final Key<List<Step>> PLAN = Key.listOf("plan", Step.class);

    record Itinerary(
            @NotBlank String title,
            @Size(min = 1, max = 5) List<String> bullets,
            @Size(max = 3) List<String> nextSteps,
            Optional<String> caveat) {}

    record Step(String text, boolean done, String outcome) {}

    @Produces
    Agent agent(@ConfigProperty(name = "trip-planner.step", defaultValue = "7") int step) {
        Agent.Builder agent = Agent.named("trip-planner").description("Plans a trip");
        Stream.<Consumer<Agent.Builder>>of(
                        this::chat, this::structure, this::plan, this::tools, this::loop, this::remember, this::cope)
                .limit(step)
                .forEach(ability -> ability.accept(agent));
        return agent.build();
    }

    void chat(Agent.Builder agent) {
        agent.instruction("You plan trips. Answer in the traveller's language.");
    }

    void structure(Agent.Builder agent) {
        agent.output(ITINERARY);
    }

    void plan(Agent.Builder agent) {
        agent.use("plan").setting("plan.min-steps", 3).setting("plan.max-steps", 6);
    }

    void tools(Agent.Builder agent) {
        agent.tools("get_weather").tools(Transit.class);
    }

    void loop(Agent.Builder agent) {
        agent.use("notes", "skills")
                .setting("skills.bundled", "pacing")
                .hooks(SelfCheck.by(this::openSteps))
                .maxRounds(20);
    }

    List<String> openSteps(Turn turn, StepContext context) {
        return context.state().get(PLAN).orElse(List.of()).stream()
                .filter(step -> !step.done())
                .map(step -> "This step is not done: " + step.text())
                .toList();
    }

    void remember(Agent.Builder agent) {
        agent.use("memory")
                .addInstruction("Save lasting preferences, such as no early starts or no spicy food, and heed them.");
    }

    void cope(Agent.Builder agent) {
        agent.hooks(ToolOutageHook.class);
    }
}
