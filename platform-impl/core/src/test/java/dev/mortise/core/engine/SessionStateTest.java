package dev.mortise.core.engine;

import static dev.mortise.core.rig.Rig.json;
import static dev.mortise.core.rig.Script.call;
import static dev.mortise.core.rig.Script.calls;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Agent;
import dev.mortise.api.Failure;
import dev.mortise.api.Key;
import dev.mortise.api.Network;
import dev.mortise.api.Router;
import dev.mortise.api.Run;
import dev.mortise.api.RunRequest;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolSpec;
import dev.mortise.core.rig.OnEveryDatabase;
import dev.mortise.core.rig.OnRig;
import dev.mortise.core.rig.Rig;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@OnEveryDatabase
class SessionStateTest extends OnRig {
    static final Key<List<String>> CREDITED =
            Key.listOf("credited", String.class).inSession();

    @BeforeEach
    void define() {
        rig.module
                .tool("credit", (label, context) -> {
                    if (!context.state().get(CREDITED).orElse(List.of()).contains(label)) {
                        rig.log.add(label);
                        context.state().append(CREDITED, label);
                    }
                    return "credited";
                })
                .tool("forget", (label, context) -> {
                    context.state().remove(CREDITED);
                    return "forgotten";
                })
                .tool(ToolSpec.named("wait").approval(true), rig.effect())
                .agent(Agent.named("till").tools("credit", "forget", "wait"));
    }

    Run run(String agent, String state) {
        return rig.run(RunRequest.of(agent, "Go.").toBuilder().sessionId("s").state(json(state)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"till", "network", "delegator"})
    void whatAFinishedCallWroteOutlastsACancel(String agent) {
        rig.module
                .network(Network.named("network").agents("till").router(Router.parallel()))
                .agent(Agent.named("delegator").delegates("till"));
        if (agent.equals("delegator")) {
            rig.model.then(ToolCall.of("till", json("{'input':'Go.'}")));
        }
        rig.model.then(calls(call("credit", "a"), call("wait", "")), call("credit", "a"), "Done.");

        Run cancelled = rig.runs().cancel(run(agent, "{}").id());

        assertThat(cancelled.state()).isEqualTo(json("{'credited':['a']}"));
        assertCompleted(run("till", "{}"), "Done.");
        assertThat(rig.log).containsExactly("a");
    }

    @Test
    void itOutlastsAFailureInsideANetworkAndIsNotWrittenTwiceByARetry() {
        rig.network(network -> network.agents("till").router(Router.sequence()));
        rig.model.then(call("credit", "a"), Failure.permanent("No."), "Done.");

        Run failed = run(Rig.AGENT, "{}");

        assertThat(failed.state()).isEqualTo(json("{'credited':['a']}"));
        assertThat(rig.settled(rig.runs().retry(failed.id())).state()).isEqualTo(failed.state());
    }

    @Test
    void whatACallerSetsUnderASessionsKeyLastsWhetherOrNotThatRunUsesIt() {
        rig.model.then(
                "Hello.", "Hello.", calls(call("credit", "a"), call("credit", "b"), call("credit", "c")), "Done.");
        run("till", "{'credited':['a'],'other':1}");
        assertThat(run("till", "{}").state()).isEmpty();
        rig.crash();

        run("till", "{}");

        assertThat(rig.log).containsExactlyInAnyOrder("b", "c");
        assertThat(run("till", "{}").state()).isEqualTo(json("{'credited':['a','b','c']}"));
    }

    @Test
    void itGoesWhenCodeRemovesItOrItsRunIsErased() {
        rig.model.then("Hello.", call("forget", ""), "Done.", call("credit", "a"), call("forget", ""), "Done.");
        run("till", "{'credited':['a']}");
        run("till", "{}");
        run("till", "{}");
        rig.model.then("Hello.", call("credit", "b"), "Done.");
        rig.sessions().delete(null, "s");
        Run erased = run("till", "{'credited':['b']}");
        run("till", "{}");
        rig.erasure().deleteRun(erased.id());

        run("till", "{}");

        assertThat(rig.log).containsExactly("a", "b");
    }
}
