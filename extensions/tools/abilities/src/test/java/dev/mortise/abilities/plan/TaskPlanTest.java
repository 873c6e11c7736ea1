package dev.mortise.abilities.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.abilities.Bench;
import dev.mortise.api.Model;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Run;
import dev.mortise.api.RunRequest;
import dev.mortise.api.ToolCall;
import dev.mortise.testing.TestServer;
import jakarta.json.Json;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonObject;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TaskPlanTest {
    @RegisterExtension
    final TestServer server = Bench.server(TaskPlan.class);

    @Test
    void stepsAreTickedOffShownInEachRoundAndKeptThroughACrash() {
        server.model()
                .calls("plan_set_steps", Map.of("steps", List.of("Find {trains}", "订酒店", "Pack")))
                .callsTogether(tick(1), tick(2))
                .crashes()
                .says("Done.");
        Run run = Bench.run(server, "Plan a trip");
        server.restart();

        assertThat(server.settled(run).state().getJsonArray("plan"))
                .extracting(step -> step.asJsonObject().getBoolean("done"))
                .containsExactly(true, true, false);
        assertThat(Bench.reminder(server)).contains("1. [x] \"Find {trains}\"", "2. [x] \"订酒店\"", "3. [ ] \"Pack\"");
    }

    @Test
    void aNewPlanKeepsWhatIsDone() {
        server.model()
                .calls("plan_set_steps", Map.of("steps", List.of("Look", "Fly")))
                .calls("plan_tick_step", Map.of("step", 1, "outcome", "No flights"))
                .calls("plan_set_steps", Map.of("steps", List.of("Drive")))
                .says("Done.");
        Bench.run(server, "Go");

        assertThat(Bench.requestsOnlyGrew(server)).isTrue();
        assertThat(Bench.reminder(server)).endsWith("1. [x] \"Look\" -> \"No flights\"\n2. [ ] \"Drive\"");
    }

    @Test
    void theModelIsToldWhatIsWrongWithACall() {
        server.model()
                .callsTogether(tick(1))
                .calls("plan_set_steps", Map.of("steps", List.of()))
                .calls("plan_set_steps", Map.of("steps", List.of("Look")))
                .callsTogether(tick(0), tick(2))
                .says("Done.");
        Bench.run(server, "Go");

        List<String> results = server.model().toolResults();
        assertThat(results.get(0)).contains("no plan yet");
        assertThat(results.get(1)).contains("steps").doesNotContain("is set");
        assertThat(results.subList(3, 5)).allMatch(result -> result.contains("steps 1 to 1"));
    }

    private static ToolCall tick(int step) {
        return ToolCall.of(
                "plan_tick_step", Json.createObjectBuilder().add("step", step).build());
    }

    @Test
    void membersSideBySideKeepEachOthersTicks() {
        Model member = (request, context) -> request.messages().size() == 1
                ? ModelResponse.calling(ToolCall.of(
                        "plan_tick_step",
                        Json.createObjectBuilder()
                                .add("step", context.agent().equals("subject") ? 3 : 1)
                                .build()))
                : ModelResponse.of("Ticked.");
        server.model().replies(member).replies(member).replies(member).replies(member);
        JsonArrayBuilder steps = Json.createArrayBuilder();
        List.of("a", "b", "c")
                .forEach(text -> steps.add(Json.createObjectBuilder()
                        .add("text", text)
                        .add("done", false)
                        .add("outcome", "")));

        Run run = server.run(RunRequest.of("pair", "Go.").toBuilder()
                .state(Json.createObjectBuilder().add("plan", steps).build())
                .build());

        assertThat(run.state()
                        .getJsonArray("plan")
                        .getValuesAs((JsonObject step) -> step.getString("text") + step.getBoolean("done")))
                .containsExactly("atrue", "bfalse", "ctrue");
    }
}
