package dev.mortise.core.step;

import static dev.mortise.core.rig.Rig.eventually;
import static dev.mortise.core.rig.Script.call;
import static dev.mortise.core.rig.Script.calls;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Agent;
import dev.mortise.api.Budget;
import dev.mortise.api.Failure;
import dev.mortise.api.Hook;
import dev.mortise.api.Model;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Router;
import dev.mortise.api.Run;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.ToolSpec;
import dev.mortise.api.Verdict;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.rig.OnRig;
import dev.mortise.core.rig.Script;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BudgetTest extends OnRig {
    final CountDownLatch release = new CountDownLatch(1);

    static ModelResponse many(String tool, int count) {
        return calls(IntStream.range(0, count).mapToObj(n -> call(tool, "" + n)).toArray(ToolCall[]::new));
    }

    long count(Run run, String type) {
        return rig.events(run).stream()
                .filter(event -> event.type().equals(type))
                .count();
    }

    void untilALimitIsMet(Run run) {
        eventually(() -> rig.opened().journal().entries(run.id(), 0, 999).stream()
                .anyMatch(entry -> entry.fact() instanceof Fact.LimitReached));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void exactlyTheBudgetedCallsAreMadeAndNoneIsCutShort(boolean hooked) {
        rig.module.tool("hold", rig.held(release));
        if (hooked) {
            rig.module.bean("hook", 1, new Hook() {
                @Override
                public Verdict<ToolCall, ToolResult> beforeTool(ToolCall call, StepContext context) {
                    return Verdict.proceed(call);
                }
            });
        }
        rig.agent(agent -> agent.tools("hold").budget(Budget.NONE.withToolCalls(2)))
                .model
                .then(many("hold", 40));
        Run run = rig.start("Go.");
        untilALimitIsMet(run);

        release.countDown();

        assertEnded(rig.settled(run), Run.Status.LIMIT_REACHED, "budget", "2 tool calls");
        assertThat(rig.log).hasSize(2);
        assertThat(count(run, "tool.completed")).isEqualTo(2);
        assertThat(rig.model.requests).hasSize(1);
    }

    @Test
    void aCrashWhileTheLastCallsFinishStartsNoOther() {
        rig.module.tool("hold", rig.held(release));
        rig.agent(agent -> agent.tools("hold").budget(Budget.NONE.withToolCalls(1)))
                .model
                .then(many("hold", 3));
        Run run = rig.start("Go.");
        untilALimitIsMet(run);
        eventually(() -> !rig.log.isEmpty());

        rig.crash();

        assertEnded(rig.settled(run), Run.Status.LIMIT_REACHED, "budget");
        assertThat(rig.log).hasSize(1);
    }

    @Test
    void nobodyIsAskedToApproveACallThatTheBudgetForbids() {
        rig.module.tool(ToolSpec.named("pay").approval(true), rig.effect());
        rig.agent(agent -> agent.tools("pay").budget(Budget.NONE.withToolCalls(0)))
                .model
                .then(call("pay", ""));

        assertEnded(rig.run("Go."), Run.Status.LIMIT_REACHED, "budget");
    }

    @Test
    void membersSideBySideDoNotPassABudgetOfModelCallsTogether() {
        List<String> members = IntStream.range(0, 12).mapToObj(n -> "m" + n).toList();
        members.forEach(name -> rig.module.agent(Agent.named(name)));
        rig.network(network -> network.agents(members.toArray(String[]::new))
                .router(Router.parallel())
                .budget(Budget.NONE.withModelCalls(3)));
        rig.model.then((Model) (request, context) -> {
            eventually(() -> release.getCount() == 0);
            return ModelResponse.of("Done.");
        });
        Run run = rig.start("Go.");
        untilALimitIsMet(run);

        release.countDown();

        assertThat(rig.settled(run).usage().modelCalls()).isEqualTo(3);
        assertThat(rig.model.requests).hasSize(3);
    }

    @Test
    void aModelCallThatFailsGivesItsPlaceBack() {
        rig.module.model("broken", new Script().then(Failure.permanent("No.")));
        rig.agent(agent -> agent.model("broken")
                        .budget(Budget.NONE.withModelCalls(1))
                        .hooks(new Hook() {
                            @Override
                            public Optional<ModelResponse> onModelError(
                                    ModelRequest request, Failure failure, StepContext context) {
                                return Optional.of(context.generate("main", request));
                            }
                        }))
                .model
                .then("Done.");

        assertCompleted(rig.run("Go."), "Done.");
    }

    @Test
    void oneMembersLimitLetsAnothersCallFinish() {
        rig.module
                .tool("hold", rig.held(release))
                .tool("quick", (label, context) -> {
                    eventually(() -> !rig.log.isEmpty());
                    return "done";
                })
                .agent(Agent.named("hold").tools("hold"))
                .agent(Agent.named("quick").tools("quick").maxRounds(1));
        rig.network(network -> network.agents("hold", "quick").router(Router.parallel()));
        rig.model.then((Model) (request, context) -> calls(call(context.agent(), "")));
        Run run = rig.start("Go.");
        eventually(() -> count(run, "tool.completed") == 1);

        release.countDown();

        assertEnded(rig.settled(run), Run.Status.LIMIT_REACHED, "max_rounds");
        assertThat(count(run, "tool.completed")).isEqualTo(2);
    }
}
