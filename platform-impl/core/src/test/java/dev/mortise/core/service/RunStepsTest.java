package dev.mortise.core.service;

import static dev.mortise.core.rig.Rig.eventually;
import static dev.mortise.core.rig.Rig.json;
import static dev.mortise.core.rig.Rig.request;
import static dev.mortise.core.rig.Script.call;
import static dev.mortise.core.rig.Script.calls;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Agent;
import dev.mortise.api.Failure;
import dev.mortise.api.Hook;
import dev.mortise.api.Model;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Network;
import dev.mortise.api.Router;
import dev.mortise.api.Run;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.ToolSpec;
import dev.mortise.api.User;
import dev.mortise.core.rig.OnRig;
import dev.mortise.core.rig.Rig;
import dev.mortise.core.service.data.RunFilter;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RunStepsTest extends OnRig {
    private static final String CALL = "round0/call0";

    private final Failure broken = Failure.permanent("broken", "No such model.");
    private final CountDownLatch release = new CountDownLatch(1);

    @AfterEach
    void release() {
        release.countDown();
    }

    private JsonObject page(Run run, User reader, long after) {
        return rig.services().steps(reader).changedAfter(run.id(), after);
    }

    private List<JsonObject> steps(Run run) {
        return page(run, Rig.ADMIN, 0).getJsonArray("steps").getValuesAs(JsonObject.class).stream()
                .sorted(Comparator.comparing(step -> step.getInt("order")))
                .toList();
    }

    private JsonObject step(Run run, String id) {
        return steps(run).stream()
                .filter(step -> step.getString("id").equals(id))
                .findFirst()
                .orElseThrow();
    }

    private String status(Run run, String id) {
        return step(run, id).getString("status");
    }

    private List<String> outline(Run run) {
        return steps(run).stream()
                .map(step ->
                        String.join(" ", step.getString("agent"), step.getString("kind"), step.getString("status")))
                .toList();
    }

    private List<String> history(Run run, String id) {
        return step(run, id).getJsonArray("history").getValuesAs((JsonObject entry) -> entry.getString("type"));
    }

    private Run awaitingApproval() {
        rig.module.tool(ToolSpec.named("refund").approval(true), rig.effect());
        rig.agent().model.then(call("refund", "17"), "Done.");
        return rig.run("Refund");
    }

    private Run atWork(ToolSpec.Builder spec) {
        rig.module.tool(spec, rig.held(release));
        rig.agent().model.then(call("hold", "it"), "Done.");
        Run run = rig.start("Hold");
        eventually(() -> !rig.log.isEmpty());
        return run;
    }

    @Test
    void aCallThatAwaitsApprovalWaitsAndTheWaitIsNotItsTime() {
        Run run = awaitingApproval();
        rig.pass(Duration.ofHours(3));
        assertThat(List.of(status(run, CALL), status(run, ""))).containsOnly("waiting");

        rig.answer(run, JsonValue.TRUE);

        assertThat(outline(run))
                .containsExactly(
                        "helper agent completed",
                        "helper input completed",
                        "helper model completed",
                        "helper tool completed",
                        "helper model completed",
                        "helper answer completed");
        JsonObject wait = step(run, CALL).getJsonArray("waits").getJsonObject(0);
        assertThat(wait.getString("status") + " by " + wait.getString("by")).isEqualTo("answered by system");
        assertThat(Duration.ofMillis(wait.getInt("millis")).toHours()).isEqualTo(3);
        assertThat(Duration.ofMillis(step(run, "").getInt("millis")).toHours()).isZero();
    }

    @Test
    void aCallThatHadItsEffectIsCompletedThoughItsReviewFailsTheRun() {
        rig.module.bean("review", 1, new Hook() {
            @Override
            public ToolResult afterTool(ToolCall call, ToolResult result, StepContext context) {
                throw broken;
            }
        });
        rig.module.tool("refund", rig.effect());
        rig.agent().model.then(call("refund", "17"));
        Run run = rig.run("Refund");

        assertThat(List.of(status(run, CALL), status(run, ""))).containsExactly("completed", "failed");
    }

    @Test
    void aFailedRunCanBeRetriedUntilItsSessionGoesOn() {
        rig.agent().model.then(broken, "Hello.");
        Run run = rig.run(request("Hi").sessionId("one"));
        assertThat(page(run, Rig.ADMIN, 0).getBoolean("retryable")).isTrue();

        rig.run(request("Hi again").sessionId("one"));

        assertThat(page(run, Rig.ADMIN, 0).getBoolean("retryable")).isFalse();
    }

    @Test
    void aLongRunThatIsWatchedShowsWhatAFreshLookDoes() {
        rig.module.tool("look", rig.effect()).tool(ToolSpec.named("refund").approval(true), rig.effect());

        rig.agent();
        IntStream.range(0, 20).forEach(round -> rig.model.then(call("look", "at " + round)));
        rig.model.then(call("refund", "17"), "Done.");
        Run run = rig.run("Look");
        assertThat(status(run, "round20/call0")).isEqualTo("waiting");
        rig.answer(run, JsonValue.TRUE);

        List<JsonObject> watched = steps(run);

        assertThat(watched).hasSize(46).isEqualTo(steps(run));
    }

    @Test
    void aDeniedCallIsDenied() {
        assertThat(status(rig.answer(awaitingApproval(), JsonValue.FALSE), CALL))
                .isEqualTo("denied");
    }

    @Test
    void aCallThatWasNeverApprovedHasNotRun() {
        Run run = awaitingApproval();
        rig.runs().cancel(run.id());

        assertThat(status(run, CALL)).isEqualTo("not_run");
        JsonObject wait = step(run, CALL).getJsonArray("waits").getJsonObject(0);
        assertThat(wait.getString("status")).isEqualTo("unanswered");
        assertThat(wait.getBoolean("mayAnswer")).isFalse();
    }

    @Test
    void aRunningStepsTimeGoesOnUntilItIsStopped() {
        Run run = atWork(ToolSpec.named("hold"));
        rig.pass(Duration.ofHours(2));
        assertThat(status(run, CALL)).isEqualTo("running");
        assertThat(page(run, Rig.ADMIN, 0)
                        .getJsonObject("run")
                        .getJsonObject("usage")
                        .getInt("inputTokens"))
                .isEqualTo(20);

        rig.runs().cancel(run.id());
        rig.pass(Duration.ofHours(5));

        assertThat(status(run, CALL)).isEqualTo("stopped");
        assertThat(Duration.ofMillis(step(run, CALL).getInt("millis")).toHours())
                .isEqualTo(2);
    }

    @Test
    void aCallThatIsQueuedSaysSoAndTheQueueIsNotItsTime() {
        rig.settings.put("mortise.tool.hold.bulkhead.max-concurrent", "1");
        rig.module.tool("hold", rig.held(release));
        rig.agent().model.then(call("hold", "first"), call("hold", "second"), "Done.");
        rig.start("Hold");
        eventually(() -> !rig.log.isEmpty());
        Run second = rig.start("Hold");
        eventually(() -> outline(second).contains("helper tool queued"));
        rig.pass(Duration.ofHours(1));

        release.countDown();

        assertThat(history(rig.settled(second), CALL)).containsExactly("queued");
        assertThat(Duration.ofMillis(step(second, CALL).getInt("millis")).toHours())
                .isZero();
    }

    @Test
    void aCallThatACrashCutOffIsUnknown() {
        Run run = atWork(ToolSpec.named("hold"));
        rig.crash();

        assertThat(status(rig.settled(run), CALL)).isEqualTo("unknown");
        assertThat(history(run, CALL)).containsExactly("interrupted");
    }

    @Test
    void aCallThatNeverStartedIsRefusedAndOneThatThrewHasFailed() {
        rig.module.tool("throws", (label, context) -> {
            throw Failure.permanent("No.");
        });
        rig.agent().model.then(calls(call("missing", ""), call("throws", "")), "Done.");

        Run run = rig.run("Go");

        assertThat(List.of(status(run, CALL), status(run, "round0/call1"))).containsExactly("refused", "failed");
    }

    @Test
    void aStepThatSucceedsOnARetryHasCompletedAndKeepsItsHistory() {
        rig.agent().model.then(Failure.retryable(Failure.UNAVAILABLE, "Away."), broken, "Done.");
        Run run = rig.run("Go");
        assertThat(status(run, "round0")).isEqualTo("failed");

        rig.settled(rig.runs().retry(run.id()));

        assertThat(List.of(status(run, "round0"), status(run, ""))).containsOnly("completed");
        assertThat(history(run, "round0")).containsExactly("retried", "model_failed", "failed", "run_retried");
    }

    @Test
    void whenAMemberFailsItsSiblingsHaveCompletedOrAreStopped() {
        Stream.of("quick", "slow", "broken").forEach(name -> rig.module.agent(Agent.named(name)));
        var fail = new CountDownLatch(1);
        rig.network(network -> network.agents("quick", "slow", "broken").router(Router.parallel()))
                .model
                .then((Model) (request, context) -> {
                    try {
                        (context.agent().equals("slow")
                                        ? release
                                        : context.agent().equals("broken") ? fail : new CountDownLatch(0))
                                .await();
                    } catch (InterruptedException e) {
                        throw new CancellationException();
                    }
                    if (context.agent().equals("broken")) {
                        throw broken;
                    }
                    return ModelResponse.of("Done.");
                });
        Run run = rig.start("Go");
        eventually(() -> outline(run)
                .containsAll(List.of("quick agent completed", "slow model running", "broken model running")));

        fail.countDown();

        assertThat(outline(rig.settled(run)))
                .contains(
                        "helper network failed",
                        "quick agent completed",
                        "slow agent stopped",
                        "slow model stopped",
                        "broken agent failed",
                        "broken model failed");
    }

    @Test
    void aDelegatesNetworkLiesInsideItsCall() {
        rig.module
                .agent(Agent.named("clerk"))
                .network(Network.named("office").agents("clerk").router(Router.sequence()));
        rig.agent(agent -> agent.delegates("office"))
                .model
                .then(ToolCall.of("office", json("{'input':'File it'}")), "Done.");

        Run run = rig.run("Go");

        assertThat(outline(run))
                .contains("office network completed", "clerk agent completed")
                .allMatch(line -> line.endsWith("completed"));
        assertThat(step(run, CALL + "/agent").getString("parent")).isEqualTo(CALL);
        assertThat(step(run, CALL + "/agent/turn0").getString("parent")).isEqualTo(CALL + "/agent");
    }

    @Test
    void aForkNamesItsSourceAndDoesTheChosenStepAgain() {
        Run source = rig.answer(awaitingApproval(), JsonValue.FALSE);

        Run fork = rig.settled(rig.runs().fork(source.id(), step(source, CALL).getInt("forkAfter")));

        assertThat(step(fork, "").getJsonObject("forkedFrom").getString("runId"))
                .isEqualTo(source.id());
        assertThat(step(fork, "round0").getBoolean("copied")).isTrue();
        assertThat(status(rig.answer(fork, JsonValue.TRUE), CALL)).isEqualTo("completed");
    }

    @Test
    void onlyWhatHasChangedIsSentAgain() {
        Run run = awaitingApproval();
        long seq = page(run, Rig.ADMIN, 0).getInt("seq");
        assertThat(page(run, Rig.ADMIN, seq).getJsonArray("steps")).isEmpty();

        rig.answer(run, JsonValue.TRUE);

        assertThat(page(run, Rig.ADMIN, seq)
                        .getJsonArray("steps")
                        .getValuesAs((JsonObject step) -> step.getString("id")))
                .containsExactlyInAnyOrder("", CALL, "round1", "round1/end");
    }

    @Test
    void eachReaderIsToldWhetherTheyMayAnswer() {
        rig.module.tool(ToolSpec.named("refund").approvers(Set.of("supervisor")), rig.effect());
        rig.agent().model.then(call("refund", "17"));
        User customer = User.of("customer");
        Run run = rig.settled(rig.runs().as(customer).start(request("Refund").build()));

        assertThat(page(run, customer, 0).toString()).contains("\"mayAnswer\":false");
        assertThat(page(run, User.of("boss", User.ADMIN, "supervisor"), 0).toString())
                .contains("\"mayAnswer\":true");
        assertRefused(() -> page(run, User.of("boss", "supervisor"), 0), Failure.NOT_FOUND);
    }

    @Test
    void aForkAndARetryUnderOneKeyHappenOnce() {
        rig.agent().model.then(broken);
        Run run = rig.run("Go");

        rig.settled(rig.runs().retry(run.id(), "again"));
        rig.crash();
        assertThat(rig.runs().retry(run.id(), "again").status()).isEqualTo(Run.Status.FAILED);
        assertThat(rig.model.requests).hasSize(2);

        assertThat(rig.runs().fork(run.id(), 1, "copy").id())
                .isEqualTo(rig.runs().fork(run.id(), 1, "copy").id());
        assertRefused(() -> rig.runs().fork(run.id(), 2, "copy"), Failure.KEY_REUSED);
        assertThat(rig.queries().count(RunFilter.ALL)).isEqualTo(2);
    }
}
