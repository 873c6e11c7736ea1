package dev.mortise.core.step;

import static dev.mortise.core.rig.Rig.json;
import static dev.mortise.core.rig.Rig.request;
import static dev.mortise.core.rig.Script.call;
import static dev.mortise.core.rig.Script.calls;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Agent;
import dev.mortise.api.Failure;
import dev.mortise.api.Hook;
import dev.mortise.api.Run;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.ToolSpec;
import dev.mortise.api.Verdict;
import dev.mortise.api.Wait;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.rig.OnRig;
import dev.mortise.core.service.data.Page;
import jakarta.json.JsonValue;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CallerToolTest extends OnRig {
    static final List<ToolSpec> TOOLS = List.of(
            ToolSpec.named("clock").description("The secret time").build(),
            ToolSpec.named("act").description("Theirs").build());

    @BeforeEach
    void define() {
        rig.module.tool("act", rig.effect());
    }

    Run run() {
        return rig.run(request("Go.").tools(TOOLS));
    }

    @Test
    void aCallWaitsForTheCallerThroughACrashAndNothingElseIsRepeated() {
        rig.agent().model.then(calls(call("act", "ours"), call("clock", "")), "Noon.");
        Run run = run();
        rig.crash();

        assertThat(run.waits()).extracting(Wait::kind).containsExactly(Wait.CALL);
        assertThat(rig.queries().waits(Page.Request.first(9)).items()).isEmpty();
        assertRefused(() -> rig.answer(run, JsonValue.NULL), Failure.INVALID);
        assertThat(rig.answer(run, Jsons.text("12:00")).usage().toolCalls()).isEqualTo(2);
        assertThat(rig.model.results()).containsExactly("did ours", "12:00");
        assertThat(rig.model.last().tools()).extracting(ToolSpec::description).containsExactly("", "The secret time");
        assertThat(rig.log).hasSize(1);
        assertThat(rig.guards()).noneMatch(guard -> guard.getString("name").equals("clock"));
    }

    @Test
    void hooksSeeItsDescriptionItsCallAndItsResultBeforeAnybodyElse() {
        rig.agent(agent -> agent.hooks(new HookReachTest.Masks(), new Hook() {
                    @Override
                    public Verdict<ToolCall, ToolResult> beforeTool(ToolCall call, StepContext context) {
                        return Verdict.approval(call, "Ask them?");
                    }
                }))
                .model
                .then(call("clock", ""), "Noon.");

        Run approved = rig.answer(run(), JsonValue.TRUE);

        assertCompleted(rig.answer(approved, Jsons.text("A secret.")), "Noon.");
        assertThat(rig.model.last().tools().get(0).description()).isEqualTo("The *** time");
        assertThat(rig.events(approved).toString()).contains("A ***.").doesNotContain("secret");
    }

    @Test
    void aRunWhoseCallerHasLeftEndsWithoutCallingItsModelAgain() {
        rig.agent().model.then(call("clock", ""), "Noon.");
        Run run = run();

        rig.pass(Duration.ofHours(25));

        assertEnded(rig.settled(run), Run.Status.LIMIT_REACHED, "caller_tool", "clock");
        assertThat(rig.model.requests).hasSize(1);
    }

    @Test
    void aDelegateIsNotOfferedThemAndAForkCallsAgain() {
        rig.module.agent(Agent.named("inner"));
        rig.agent(agent -> agent.delegates("inner"))
                .model
                .then(ToolCall.of("inner", json("{'input':'Help.'}")), "Helped.", call("clock", ""), "Noon.");
        Run done = rig.answer(run(), Jsons.text("12:00"));

        Run fork = rig.settled(
                rig.runs().fork(done.id(), rig.event(done, "wait.answered").seq()));

        assertThat(rig.model.requests.get(1).tools()).isEmpty();
        assertThat(fork.waits()).extracting(Wait::kind).containsExactly(Wait.CALL);
    }
}
