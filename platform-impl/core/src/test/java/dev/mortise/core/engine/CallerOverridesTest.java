package dev.mortise.core.engine;

import static dev.mortise.core.rig.Rig.request;
import static dev.mortise.core.rig.Script.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Agent;
import dev.mortise.api.Failure;
import dev.mortise.api.Hook;
import dev.mortise.api.Message;
import dev.mortise.api.Model;
import dev.mortise.api.ModelOptions;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Part;
import dev.mortise.api.Run;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.ToolSpec;
import dev.mortise.core.rig.OnRig;
import dev.mortise.core.rig.Rig;
import jakarta.json.JsonValue;
import java.util.List;
import org.junit.jupiter.api.Test;

class CallerOverridesTest extends OnRig {
    private static final List<Message> EARLIER = List.of(Message.user("I am Mei."), Message.assistant("Hello, Mei."));

    @Test
    void theCallersHistoryTakesThePlaceOfTheSessions() {
        rig.agent().model.then("Yes.");
        rig.run(request("First.").sessionId("s"));

        Run run = rig.run(request("Who am I?").sessionId("s").history(EARLIER));
        assertThat(sent()).containsExactly("I am Mei.", "Hello, Mei.", "Who am I?");

        rig.run(request("Afresh.").sessionId("s").history(List.of()));
        assertThat(sent()).containsExactly("Afresh.");
        assertThat(rig.transcript(run)).map(Message::text).doesNotContain("I am Mei.");
    }

    @Test
    void itSurvivesACrashAndAFork() {
        rig.module.tool(ToolSpec.named("act").approval(true), rig.effect());
        rig.agent().model.then(call("act", "a"), "Done.");
        Run waiting = rig.run(request("Go.")
                .history(EARLIER)
                .instructions(List.of("Be brief."))
                .options(ModelOptions.DEFAULTS.withTopP(0.5)));

        rig.crash();
        assertCompleted(rig.answer(waiting, JsonValue.TRUE), "Done.");
        assertThat(sent()).startsWith("I am Mei.");
        assertThat(rig.model.last().instructions()).endsWith("Be brief.");
        assertThat(rig.model.last().options().topP()).contains(0.5);

        rig.settled(rig.runs().fork(waiting.id(), 1));
        assertThat(sent()).containsExactly("I am Mei.", "Hello, Mei.", "Go.");
    }

    @Test
    void inputHooksSeeAllThatTheUserWrote() {
        rig.module.bean("mask", 1, new Hook() {
            @Override
            public Message onInput(Message input, StepContext context) {
                rig.log.add(context.idempotencyKey());
                return input.withText(input.text().replace("Mei", "X"));
            }
        });
        rig.agent().model.then("Yes.");

        rig.run(request("Mei again.").history(EARLIER).instructions(List.of("Serve Mei.")));

        assertThat(sent()).containsExactly("I am X.", "Hello, Mei.", "X again.");
        assertThat(rig.model.last().instructions()).endsWith("Serve X.");
        assertThat(rig.log).hasSize(3).doesNotHaveDuplicates();
    }

    @Test
    void callsArePairedWithTheirResultsHoweverTheyCome() {
        rig.agent().model.then("Yes.");
        Message calling = Message.of(
                Message.Role.ASSISTANT,
                List.of(call("act", "a").withId("1"), call("act", "b").withId("2")));

        Run run = rig.run(request("Go.")
                .history(List.of(
                        Message.user("Do."),
                        calling,
                        Message.assistant(" "),
                        result("2", "two"),
                        calling,
                        Message.assistant("Wait."),
                        result("1", "one"))));

        assertCompleted(run, "Yes.");
        assertThat(rig.model.results()).map(text -> text.substring(0, 3)).containsExactly("The", "two", "one", "The");
        assertRefused(() -> rig.run(request("Go.").history(List.of(result("7", "stray")))), Failure.INVALID);
    }

    @Test
    void aDelegateIsToldNoneOfIt() {
        rig.module.agent(Agent.named("clerk"));
        rig.agent(agent -> agent.delegates("clerk"));
        rig.model.then(ToolCall.of("clerk", Rig.json("{'input':'Task.'}")), (Model) (request, context) -> {
            rig.log.add(context.agent()
                    + request.messages().size()
                    + request.instructions().contains("Be brief.")
                    + request.options().temperature().isPresent());
            return ModelResponse.of("Done.");
        });

        rig.run(request("Go.")
                .history(EARLIER)
                .instructions(List.of("Be brief."))
                .options(ModelOptions.DEFAULTS.withTemperature(1)));

        assertThat(rig.log).containsExactly("clerk1falsefalse", "helper5truetrue");
    }

    @Test
    void aCallerCanLowerAnAgentsLimitOnTokensAndNotRaiseIt() {
        rig.agent(agent -> agent.options(
                        ModelOptions.DEFAULTS.withMaxOutputTokens(100).withTemperature(0.2)))
                .model
                .then("Yes.");

        rig.run(request("Go.").options(ModelOptions.DEFAULTS.withMaxOutputTokens(500)));
        assertThat(rig.model.last().options().maxOutputTokens()).contains(100);
        assertThat(rig.model.last().options().temperature()).contains(0.2);

        rig.run(request("Go.").options(ModelOptions.DEFAULTS.withMaxOutputTokens(5)));
        assertThat(rig.model.last().options().maxOutputTokens()).contains(5);
    }

    @Test
    void anotherHistoryIsAnotherRequest() {
        rig.agent().model.then("Yes.");
        Run first = rig.run(request("Go.").idempotencyKey("k").history(EARLIER));

        assertThat(rig.run(request("Go.").idempotencyKey("k").history(EARLIER)).id())
                .isEqualTo(first.id());
        assertRefused(() -> rig.run(request("Go.").idempotencyKey("k").history(List.of())), Failure.KEY_REUSED);
    }

    private static Message result(String callId, String text) {
        return Message.of(Message.Role.TOOL, List.of(Part.result(callId, "", ToolResult.ok(text))));
    }

    private List<String> sent() {
        return rig.model.last().messages().stream().map(Message::text).toList();
    }
}
