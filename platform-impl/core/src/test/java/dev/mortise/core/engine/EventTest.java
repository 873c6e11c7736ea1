package dev.mortise.core.engine;

import static dev.mortise.core.rig.Rig.json;
import static dev.mortise.core.rig.Script.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.mortise.api.Failure;
import dev.mortise.api.Hook;
import dev.mortise.api.Key;
import dev.mortise.api.Message;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.ToolSpec;
import dev.mortise.core.rig.OnRig;
import dev.mortise.core.rig.Script;
import jakarta.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EventTest extends OnRig {
    List<JsonObject> data(Run run, String type) {
        return rig.events(run).stream()
                .filter(event -> event.type().equals(type))
                .map(RunEvent::data)
                .toList();
    }

    List<JsonObject> recent(String name, String what) {
        return rig.guards().stream()
                .filter(guard -> guard.getString("name").equals(name))
                .findFirst()
                .orElseThrow()
                .getJsonObject("recent")
                .getJsonArray(what)
                .getValuesAs(JsonObject.class);
    }

    @Test
    void eachRetryIsAnEventThatOutlivesACrashAndCountsInItsGuard() {
        rig.agent().model.then(Failure.retryable("Busy."), Failure.retryable("Still busy."), "Done.");

        Run run = rig.run("Go.");

        assertThat(recent("main", "calls")).singleElement().satisfies(call -> {
            assertThat(call.getInt("retries")).isEqualTo(2);
            assertThat(call.getBoolean("failed")).isFalse();
            assertThat(call.getJsonNumber("millis").doubleValue()).isPositive();
        });
        assertThat(recent("main", "failures"))
                .extracting(failed -> failed.getString("message"))
                .containsExactly("Busy.", "Still busy.");
        rig.crash();
        assertThat(data(run, "step.started")).containsExactly(json("{'step': 'round0', 'attempt': 1}"));
        assertThat(data(run, "call.retried"))
                .extracting(retry -> retry.getString("step"), retry -> retry.getString("message"))
                .containsExactly(tuple("round0", "Busy."), tuple("round0", "Still busy."));
    }

    @Test
    void whatAToolSaysOfItsFailureIsServedOnlyOnceAHookHasReviewedIt() {
        rig.module
                .tool(ToolSpec.named("act"), Map.of("retry.delay", "PT0S"), (label, context) -> {
                    throw Failure.retryable("Card 4111 was declined.");
                })
                .bean("redact", 1, new Hook() {
                    @Override
                    public ToolResult afterTool(ToolCall call, ToolResult result, StepContext context) {
                        return ToolResult.error("Declined.");
                    }
                });
        rig.agent().model.then(call("act", "pay"), "Sorry.");

        Run run = rig.run("Go.");

        assertThat(data(run, "call.retried")).hasSize(2);
        assertThat(rig.events(run).toString()).contains("Declined.").doesNotContain("4111");
        assertThat(recent("act", "calls"))
                .extracting(call -> call.getBoolean("failed"))
                .containsExactly(true);
        assertThat(recent("act", "failures")).hasSize(3).asString().doesNotContain("4111");
    }

    @Test
    void changesToStateAreServedWithoutInternalKeys() {
        rig.module.tool("act", (label, context) -> {
            context.state().set(Key.of("secret", String.class).internal(), "hidden");
            if (label.equals("open")) {
                context.state().set(Key.of("city", String.class), "Oslo");
                context.state().add(Key.counter("visits"), 2);
            }
            return ToolResult.ok("done");
        });
        rig.agent().model.then(call("act", "open"), call("act", "quiet"), "Done.");

        Run run = rig.run("Go.");

        assertThat(data(run, "state.changed")).containsExactly(json("""
                {'step': 'round0/call0', 'changes': [{'operation': 'set', 'key': 'city', 'value': 'Oslo'},
                                                     {'operation': 'add', 'key': 'visits', 'value': 2}]}"""));
        assertThat(rig.events(run).toString()).doesNotContain("secret", "hidden");
    }

    @Test
    void aModelCallByExtensionCodeIsServedWithoutItsText() {
        rig.module.tool("act", (label, context) -> {
            context.generate(
                    "main",
                    ModelRequest.builder()
                            .addMessages(List.of(Message.user("Think.")))
                            .build());
            return ToolResult.ok("done");
        });
        rig.agent().model.then(call("act", "think"), "Unreviewed.", "Done.");

        Run run = rig.run("Go.");

        assertThat(data(run, "model.generated"))
                .singleElement()
                .satisfies(generated -> assertThat(generated).containsOnlyKeys("step", "model", "usage"));
    }

    @Test
    void aGuardRemembersItsLastHundredCalls() {
        rig.module.tool("act", rig.effect());
        rig.settings.put("mortise.limits.calls-per-round", "200");
        ToolCall[] many =
                IntStream.range(0, 120).mapToObj(i -> call("act", "n" + i)).toArray(ToolCall[]::new);
        rig.agent().model.then(Script.calls(many), "Done.");

        assertCompleted(rig.run("Go."), "Done.");

        assertThat(recent("act", "calls")).hasSize(100);
    }
}
