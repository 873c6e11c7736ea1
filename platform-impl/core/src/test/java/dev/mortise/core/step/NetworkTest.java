package dev.mortise.core.step;

import static dev.mortise.core.rig.Rig.eventually;
import static dev.mortise.core.rig.Rig.json;
import static dev.mortise.core.rig.Script.call;
import static dev.mortise.core.rig.Script.calls;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Agent;
import dev.mortise.api.Failure;
import dev.mortise.api.Key;
import dev.mortise.api.Message;
import dev.mortise.api.Model;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Network;
import dev.mortise.api.Question;
import dev.mortise.api.Route;
import dev.mortise.api.Router;
import dev.mortise.api.Run;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolSpec;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.rig.OnRig;
import dev.mortise.core.rig.Script;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.service.data.RunFilter;
import dev.mortise.core.service.data.SessionFilter;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkTest extends OnRig {
    static final Key<List<String>> TRAIL = Key.listOf("trail", String.class);

    /** Members that answer with their own name, and leave it in state. */
    void members(String... names) {
        for (String name : names) {
            rig.module.agent(Agent.named(name).model("naming").description("Is " + name + "."));
        }
        rig.module.model("naming", (request, context) -> {
            Script.requireValid(request.messages());
            rig.log.add(context.agent());
            context.state().append(TRAIL, context.agent());
            return ModelResponse.of(context.agent());
        });
    }

    static ToolCall routeTo(String agent) {
        return ToolCall.of("route_to_agent", json("{'agent':'" + agent + "'}"));
    }

    @Test
    void aRouterIsAskedAfterEveryTurnAndReadsAndWritesState() {
        members("a", "b");
        List<String> seen = new CopyOnWriteArrayList<>();
        rig.network(network -> network.agents("a", "b").router(context -> {
            seen.add(context.turns() + " " + context.queued() + " "
                    + context.lastTurn().map(turn -> turn.message().author()).orElse("-"));
            context.state().append(TRAIL, "route");
            return context.turns() == 0 ? Route.to("b", "a") : Route.finish();
        }));

        Run run = rig.run("Go.");

        assertCompleted(run, "a");
        assertThat(seen).containsExactly("0 [] -", "1 [a] b", "2 [] a");
        assertThat(run.state()).isEqualTo(json("{'trail':['route','b','route','a','route']}"));
        assertThat(rig.events(run))
                .filteredOn(event -> event.type().equals("route.chosen"))
                .extracting(
                        event -> event.data().getString("kind") + event.data().get("agents"))
                .containsExactly("to[\"b\"]", "to[\"a\"]", "finish[]");
    }

    @Test
    void aDecisionStandsAfterACrash() {
        var release = new CountDownLatch(1);
        var asked = new AtomicInteger();
        rig.module
                .tool(ToolSpec.named("hold").idempotent(true), rig.held(release))
                .agent(Agent.named("worker").tools("hold"));
        rig.network(network -> network.agents("worker")
                .router(context -> asked.getAndIncrement() == 0 ? Route.to("worker") : Route.finish(Map.of("n", 1))));
        rig.model.then(call("hold", "a"), "Worked.");
        Run run = rig.start("Go.");
        eventually(() -> !rig.log.isEmpty());

        rig.crash();
        release.countDown();

        assertCompleted(rig.settled(run), "{\"n\":1}");
        assertThat(asked).hasValue(2);
        assertThat(rig.transcript(run)).extracting(Message::text).endsWith("Worked.", "{\"n\":1}");
    }

    @Test
    void aMemberHearsTheOthersAsReportsAndASequencePassesOverTheDisabled() {
        rig.module
                .tool("act", rig.effect())
                .agent(Agent.named("first").tools("act"))
                .agent(Agent.named("off").enabledWhen(state -> false))
                .agent(Agent.named("staff").rolesAllowed("staff"))
                .agent(Agent.named("second"));
        rig.network(network -> network.agents("first", "off", "staff", "second").router(Router.sequence()))
                .model
                .then(call("act", "x"), "One.", "Two.");

        assertCompleted(rig.run("Go."), "Two.");
        assertThat(rig.model.last().messages())
                .extracting(message -> message.role() + " " + message.text())
                .containsExactly(
                        "USER Go.",
                        "USER [first] called act{\"label\":\"x\"}",
                        "USER [first] got from act: did x",
                        "USER [first] said: One.");
    }

    @Test
    void aHundredMembersRunSideBySideAndMergeInOrder() {
        List<String> names = IntStream.range(0, 100).mapToObj(n -> "m" + n).toList();
        var all = new CyclicBarrier(names.size());
        rig.module.tool("meet", (label, context) -> {
            context.state().append(TRAIL, context.agent());
            return all.await();
        });
        names.forEach(name -> rig.module.agent(Agent.named(name).tools("meet")));
        rig.network(network -> network.agents(names.toArray(String[]::new)).router(Router.parallel()));
        rig.model.then((Model) (request, context) -> request.messages().size() == 1
                ? calls(call("meet", "").withId("call_0"))
                : ModelResponse.of(context.agent()));

        Run run = rig.run("Go.");

        assertCompleted(run, String.join("\n\n", names));
        assertThat(run.state().getJsonArray("trail").getValuesAs(JsonString::getString))
                .isEqualTo(names);
        Script.requireValid(rig.transcript(run));
    }

    @Test
    void anExitEndsOnlyTheInnerLoop() {
        members("after");
        rig.module
                .agent(Agent.named("critic").tools(Router.EXIT_LOOP))
                .network(Network.named("inner").agents("critic").router(Router.loop()));
        rig.network(network -> network.agents("inner", "after")
                .router(Router.loop(state -> state.get(TRAIL).orElse(List.of()).size() == 2)));
        ToolCall exit = ToolCall.of(Router.EXIT_LOOP, JsonValue.EMPTY_JSON_OBJECT);
        rig.model.then("Not yet.", exit, "Good.", exit, "Good again.");

        assertCompleted(rig.run("Go."), "after");
        assertThat(rig.log).containsExactly("after", "after");
        assertThat(rig.model.requests)
                .hasSize(5)
                .allSatisfy(request -> assertThat(request.messages()
                                .get(request.messages().size() - 1)
                                .role())
                        .isNotEqualTo(Message.Role.ASSISTANT));
    }

    @Test
    void aRunawayNetworkReachesItsLimit() {
        members("a");
        rig.network(network -> network.agents("a").router(Router.loop()));

        assertEnded(rig.run("Go."), Run.Status.LIMIT_REACHED, "max_turns", "25");
        assertThat(rig.log).hasSize(25);
    }

    @Test
    void routingToAnUnknownOrDisabledAgentFailsTheRunAndNamesIt() {
        rig.module.agent(
                Agent.named("billing").enabledWhen(state -> state.get(TRAIL).isPresent()));
        rig.network(network -> network.agents("billing")
                .router(context -> Route.to(context.input().text())));

        assertEnded(rig.run("biling"), Run.Status.FAILED, Failure.NOT_FOUND, "'biling'", "Did you mean 'billing'");
        assertEnded(rig.run("billing"), Run.Status.FAILED, Failure.INVALID, "'billing'", "disabled");
    }

    @Test
    void byDefaultTheNetworksModelRoutesAndIsToldOfABadChoice() {
        members("a", "b");
        var router = new Script().then(routeTo("c"), routeTo("b"), ToolCall.of("done", JsonValue.EMPTY_JSON_OBJECT));
        rig.module.model("router", router);
        rig.network(network -> network.agents("a", "b").defaultModel("router"));

        Run run = rig.run("Go.");

        assertCompleted(run, "b");
        assertThat(router.requests.get(0).instructions().get(0)).contains("- a: Is a.", "- b: Is b.");
        assertThat(router.requests.get(1).messages().get(1).text()).contains("not a valid choice");
        assertThat(run.usage().modelCalls()).isEqualTo(4);
    }

    @Test
    void codeCanOverruleARoutingAgentWhoseWordsStayOutOfTheConversation() {
        members("a", "b");
        rig.module.agent(Agent.named("supervisor"));
        rig.network(network -> network.agents("a", "b")
                .router(context -> context.advice()
                        .map(advice -> advice.agents().contains("a") ? Route.to("b") : advice)
                        .orElse(Route.consult("supervisor"))));
        rig.model.then(routeTo("a"), ToolCall.of("done", json("{'answer':'All done.'}")));

        Run run = rig.run("Go.");

        assertCompleted(run, "All done.");
        assertThat(rig.model.last().instructions().toString()).contains("- a: Is a.");
        assertThat(rig.transcript(run)).extracting(Message::text).containsExactly("Go.", "b", "All done.");
    }

    @Test
    void aSupervisorsWordsNameAMemberOrEndTheWork() {
        members("a", "b");
        rig.module.agent(Agent.named("supervisor"));
        rig.network(
                network -> network.agents("a", "b").router(Router.supervisedBy("supervisor", (advice, c) -> advice)));
        rig.model.then("b", "That settles it.", "Hello!");

        assertCompleted(rig.run("Go."), "b");
        assertCompleted(rig.run("Hello."), "Hello!");
        assertThat(rig.model.requests).hasSize(3);
    }

    @Test
    void roundsPerTurnHandsControlBackAndMembersInheritTheModel() {
        var inherited = new Script().then(call("act", "again"));
        rig.module
                .model("inherited", inherited)
                .tool("act", rig.effect())
                .agent(Agent.named("worker").tools("act"));
        rig.network(network -> network.agents("worker")
                .roundsPerTurn(1)
                .defaultModel("inherited")
                .router(context -> context.turns() < 3 ? Route.to("worker") : Route.finish("Enough.")));

        assertCompleted(rig.run("Go."), "Enough.");
        assertThat(inherited.results()).hasSize(2);
        assertThat(rig.log).hasSize(3);
    }

    @Test
    void aRouterCanAsk() {
        members("a", "b");
        Question<String> who = Question.of("who", String.class);
        rig.network(network -> network.agents("a", "b")
                .router(context -> context.turns() > 0
                        ? Route.finish()
                        : context.answer(who).map(Route::to).orElse(Route.ask(who, "Who?"))));

        assertCompleted(rig.answer(rig.run("Go."), Jsons.text("b")), "b");
    }

    @Test
    void aResidentAgentContinuesAsNewForEverInBoundedStorage() {
        rig.settings.put("mortise.store.retention", "PT90M");
        Key<Long> lives = Key.counter("lives").inSession();
        members("a");
        rig.network(network -> network.agents("a").router(context -> {
            if (context.turns() == 0) {
                return Route.to("a");
            }
            context.state().add(lives, 1);
            return Route.continueAsNew("Again.", Duration.ofHours(1));
        }));
        Run run = rig.run("Go.");

        for (int life = 2; life <= 6; life++) {
            Run next = rig.runs()
                    .find(run.output().orElseThrow().asJsonObject().getString("continuedAs"))
                    .orElseThrow();
            assertThat(next.status()).isEqualTo(Run.Status.WAITING);
            rig.crash();
            rig.pass(Duration.ofMinutes(61));
            run = rig.settled(next);
            assertThat(run.state()).isEqualTo(json("{'lives':" + life + ",'trail':['a']}"));
        }

        assertThat(rig.queries().runs(RunFilter.ALL, Page.Request.first(9)).items())
                .hasSize(3);
        assertThat(rig.sessions()
                        .list(null, SessionFilter.ALL, Page.Request.first(9))
                        .items())
                .hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aJudgeThatEndsTheLoopNeedSayNothingAndTheOutputIsTheLastDraft(boolean structured) {
        Agent.Builder judge = Agent.named("judge").tools(Router.EXIT_LOOP).model("judging");
        rig.module
                .model("judging", new Script().then("7", ToolCall.of(Router.EXIT_LOOP, json("{}")), ""))
                .model("writing", new Script().then("First.", "Second."))
                .agent(Agent.named("author").model("writing"))
                .agent(structured ? judge.output(Key.of("score", Integer.class)) : judge);
        rig.network(network -> network.agents("author", "judge").router(Router.loop()));

        Run run = rig.run("Write.");

        assertCompleted(run, "Second.");
        Script.requireValid(rig.transcript(run));
    }
}
