package dev.mortise.core.step;

import static dev.mortise.core.rig.Rig.json;
import static dev.mortise.core.rig.Rig.request;
import static dev.mortise.core.rig.Script.call;
import static dev.mortise.core.rig.Script.calls;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Agent;
import dev.mortise.api.Budget;
import dev.mortise.api.Failure;
import dev.mortise.api.Key;
import dev.mortise.api.Message;
import dev.mortise.api.Model;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Network;
import dev.mortise.api.Router;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.ToolSpec;
import dev.mortise.core.rig.OnRig;
import dev.mortise.core.rig.Rig;
import dev.mortise.core.rig.Script;
import jakarta.json.JsonValue;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DelegationTest extends OnRig {
    final Script expert = new Script();

    static ToolCall ask(String agent, String input) {
        return ToolCall.of(agent, json("{'input':'" + input + "'}"));
    }

    @BeforeEach
    void define() {
        rig.module.model("expert", expert).tool("act", rig.effect());
    }

    @Test
    void aDelegateSeesOnlyItsTaskSharesStateAndStreamsLive() {
        rig.module.agent(Agent.named("expert")
                .model("expert")
                .description("Knows.")
                .instruction("Serve {who}.")
                .output(Key.of("finding", String.class)));
        rig.agent(agent -> agent.delegates("expert"))
                .model
                .then("Earlier.", ask("expert", "Why?"), "Because, they say.");
        expert.then(HookTest.streaming("Be", "cause."));
        rig.run(request("Before.").sessionId("s"));
        List<RunEvent> events = new ArrayList<>();

        Run run = rig.runs().stream(
                        request("Go.")
                                .sessionId("s")
                                .state(json("{'who':'Ada'}"))
                                .build(),
                        events::add)
                .join();

        assertThat(rig.model.last().tools()).extracting(ToolSpec::description).containsExactly("Knows.");
        assertThat(expert.last().messages()).extracting(Message::text).containsExactly("Why?");
        assertThat(expert.last().instructions()).contains("Serve Ada.");
        assertThat(rig.model.results()).containsExactly("Because.");
        assertThat(run.state().getString("finding")).isEqualTo("Because.");
        assertThat(events)
                .filteredOn(event -> event.type().equals("text.delta"))
                .extracting(event ->
                        event.data().getString("agent") + ":" + event.data().getString("text"))
                .containsExactly("expert:Be", "expert:cause.", "helper:Because, they say.");
    }

    @Test
    void approvalsInsideNestedAgentsReachTheSameRunEachBoundToItsCallAndGlobalHooksApply() {
        rig.module
                .tool(ToolSpec.named("refund").approval(true), rig.effect())
                .agent(Agent.named("clerk").model("expert").tools("refund"))
                .network(Network.named("desk").agents("clerk").router(Router.sequence()))
                .bean(
                        "stamp",
                        1,
                        HookTest.afterTool(
                                (result, context) -> result.withValue(result.text() + " @" + context.agent())));
        rig.agent(agent -> agent.delegates("desk")).model.then(calls(ask("desk", "a"), ask("desk", "b")), "Done.");
        expert.then((Model) (request, context) -> request.messages().size() == 1
                ? calls(call("refund", context.input().text()))
                : ModelResponse.of(Script.results(request.messages()).get(0)));
        Run run = rig.run("Go.");
        rig.crash();

        run.waits()
                .forEach(wait -> rig.runs()
                        .answer(
                                run.id(),
                                wait.id(),
                                wait.call()
                                                .orElseThrow()
                                                .arguments()
                                                .getString("label")
                                                .equals("b")
                                        ? JsonValue.TRUE
                                        : JsonValue.FALSE));

        assertCompleted(rig.settled(run), "Done.");
        assertThat(rig.log).containsExactly("b");
        assertThat(rig.model.results().get(1)).isEqualTo("did b @clerk @helper");
    }

    @Test
    void aDelegateThatIsDisabledIsNeitherOfferedNorRun() {
        rig.module.agent(Agent.named("expert").enabledWhen(state -> false));
        rig.agent(agent -> agent.delegates("expert")).model.then(ask("expert", "Why?"), "Done.");

        rig.run("Go.");

        assertThat(rig.model.last().tools()).isEmpty();
        assertThat(rig.model.results().get(0)).contains("disabled");
    }

    @Test
    void delegationWithoutEndReachesItsLimitAndLeavesAValidHistory() {
        rig.module.tool("again", (label, context) -> ToolResult.delegate(Rig.AGENT, "Deeper."));
        rig.agent().model.then(call("again", ""));

        Run run = rig.run("Go.");

        assertEnded(run, Run.Status.LIMIT_REACHED, "max_delegation_depth", "8");
        assertThat(rig.model.requests).hasSize(9);
        Script.requireValid(rig.transcript(run));
    }

    @Test
    void aDelegatesLimitEndsTheRun() {
        rig.module.agent(Agent.named("expert").model("expert").tools("act").maxRounds(2));
        rig.agent(agent -> agent.delegates("expert")).model.then(ask("expert", "Why?"));
        expert.then(call("act", ""));

        assertEnded(rig.run("Go."), Run.Status.LIMIT_REACHED, "max_rounds", "'expert'");
    }

    @ParameterizedTest
    @CsvSource({"tokens, 4", "model calls, 3", "tool calls, 3", "cost, 3"})
    void aBudgetCountsAcrossDelegation(String kind, int modelCalls) {
        Stream.of("main", "expert")
                .forEach(model -> rig.settings.putAll(Map.of(
                        "mortise.model." + model + ".price.input",
                        "1000",
                        "mortise.model." + model + ".price.output",
                        "3000")));
        Budget budget = Map.of(
                        "tokens",
                        Budget.NONE.withTokens(100),
                        "model calls",
                        Budget.NONE.withModelCalls(3),
                        "tool calls",
                        Budget.NONE.withToolCalls(2),
                        "cost",
                        Budget.NONE.withCost(new BigDecimal("0.15")))
                .get(kind);
        rig.module.agent(Agent.named("expert").model("expert").tools("act"));
        rig.agent(agent -> agent.delegates("expert").budget(budget)).model.then(ask("expert", "Why?"));
        expert.then(call("act", ""));

        Run run = rig.run("Go.");

        assertEnded(run, Run.Status.LIMIT_REACHED, "budget", "'helper'", kind);
        assertThat(run.usage().modelCalls()).isEqualTo(modelCalls);
        assertThat(run.usage().cost())
                .isEqualByComparingTo(new BigDecimal("0.05").multiply(BigDecimal.valueOf(modelCalls)));
    }

    @Test
    void aBudgetHoldsAToolsOwnModelCallsToo() {
        rig.module.tool(
                "ponder",
                (label, context) -> IntStream.range(0, 9)
                        .mapToObj(n -> context.generate("expert", ModelRequest.of("", "Think."))
                                .text())
                        .toList());
        rig.agent(agent -> agent.tools("ponder").budget(Budget.NONE.withModelCalls(3)))
                .model
                .then(call("ponder", ""));
        expert.then("Hm.");

        assertEnded(rig.run("Go."), Run.Status.LIMIT_REACHED, "budget");
        assertThat(expert.requests).hasSize(2);
    }

    @Test
    void aBudgetOfTimeCountsWaits() {
        rig.module.tool("nap", (label, context) -> ToolResult.sleep(Duration.ofHours(2)));
        rig.agent(agent -> agent.tools("nap").budget(Budget.NONE.withTime(Duration.ofHours(1))))
                .model
                .then(call("nap", ""), "Late.");
        Run run = rig.run("Go.");

        rig.pass(Duration.ofHours(3));

        assertEnded(rig.settled(run), Run.Status.LIMIT_REACHED, "budget", "1 hour");
    }

    @Test
    void aBudgetOfCostNamesThePriceThatIsMissing() {
        rig.agent(agent -> agent.budget(Budget.NONE.withCost(BigDecimal.ONE)));

        assertEnded(rig.run("Go."), Run.Status.FAILED, Failure.INVALID, "mortise.model.main.price.input");
    }
}
