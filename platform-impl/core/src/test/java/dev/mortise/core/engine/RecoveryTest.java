package dev.mortise.core.engine;

import static dev.mortise.core.rig.Rig.eventually;
import static dev.mortise.core.rig.Rig.request;
import static dev.mortise.core.rig.Script.call;
import static dev.mortise.core.rig.Script.calls;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.mortise.api.Agent;
import dev.mortise.api.Failure;
import dev.mortise.api.Hook;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.ToolSpec;
import dev.mortise.core.Engine;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.catalog.Contribution;
import dev.mortise.core.rig.Definitions;
import dev.mortise.core.rig.Deployment;
import dev.mortise.core.rig.OnEveryDatabase;
import dev.mortise.core.rig.OnRig;
import dev.mortise.core.rig.Rig;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@OnEveryDatabase
class RecoveryTest extends OnRig {
    final CountDownLatch release = new CountDownLatch(1);

    @Test
    void afterACrashOnlyAnIdempotentToolRunsAgain() {
        List<String> keys = new CopyOnWriteArrayList<>();
        List<String> codes = new CopyOnWriteArrayList<>();
        rig.module
                .tool("act", rig.effect())
                .tool("pay", rig.held(release))
                .tool(ToolSpec.named("read").idempotent(true), (label, context) -> {
                    keys.add(context.idempotencyKey());
                    return rig.held(release).run(label, context);
                })
                .bean("errors", 1, new Hook() {
                    @Override
                    public Optional<ToolResult> onToolError(ToolCall call, Failure failure, StepContext context) {
                        codes.add(failure.code());
                        return Optional.empty();
                    }
                });
        rig.agent().model.then(call("act", "first"), calls(call("pay", "pay"), call("read", "read")), "Done.");
        Run run = rig.start("Go.");
        eventually(() -> rig.log.size() == 3);

        rig.crash();
        release.countDown();

        assertCompleted(rig.settled(run), "Done.");
        assertThat(rig.log).containsExactlyInAnyOrder("first", "pay", "read", "read");
        assertThat(keys).containsExactly(keys.get(0), keys.get(0));
        assertThat(codes).containsExactly(Failure.OUTCOME_UNKNOWN);
        assertThat(rig.model.results().get(1)).contains("unknown");
    }

    @Test
    void aGracefulStopLetsCallsFinishAndLeavesTheRest() {
        rig.module.tool("pay", rig.held(release));
        rig.agent().model.then(call("pay", "a"), "Done.");
        Run run = rig.start("Go.");
        eventually(() -> rig.log.size() == 1);
        Engine stopping = rig.engine();
        var stopped = CompletableFuture.runAsync(() -> stopping.stop(Rig.PATIENCE));
        eventually(() -> stopping.problem().isPresent());
        assertRefused(() -> rig.start("More."), Failure.UNAVAILABLE);

        release.countDown();
        stopped.join();

        assertThat(rig.model.requests).hasSize(1);
        rig.crash();
        assertCompleted(rig.settled(run), "Done.");
        assertThat(rig.model.results()).containsExactly("did a");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whileTheStoreIsAwayRunsAreRefusedAndThoseAcceptedLoseNothing(boolean lastCommitLanded) {
        rig.module.tool("hold", rig.held(release)).tool("pay", rig.effect());
        rig.agent().model.then(call("hold", "a"), call("pay", "b"), "Done.");
        Run run = rig.start("Go.");
        eventually(() -> rig.log.size() == 1);

        rig.store().failAt(2, lastCommitLanded);
        release.countDown();
        eventually(() -> rig.engine().problem().isPresent());
        assertRefused(() -> rig.start("More."), Failure.UNAVAILABLE);
        rig.store().recover();

        eventually(() -> rig.engine().problem().isEmpty());
        assertCompleted(rig.settled(run), "Done.");
        assertThat(rig.model.results()).containsExactly("did a", "did b");
        assertThat(rig.model.requests).hasSize(3);
    }

    @Test
    void anAnswerThatLandedUnacknowledgedStillTakesEffect() {
        rig.module.tool(ToolSpec.named("refund").approval(true), rig.effect());
        rig.agent().model.then(call("refund", "order"), "Done.");
        Run run = rig.run("Go.");

        rig.store().failAt(1, true);
        assertRefused(() -> rig.answer(run, JsonValue.TRUE), Failure.UNAVAILABLE);
        rig.store().recover();

        assertCompleted(rig.settled(run), "Done.");
        assertThat(rig.log).containsExactly("order");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCancelThatTheStoreFailedAtTakesEffectIfItLandedAndElseLeavesTheRunAlone(boolean lands) {
        rig.module.tool("hold", (label, context) -> {
            context.onAbort(() -> rig.log.add("aborted"));
            return rig.held(release).run(label, context);
        });
        rig.agent().model.then(call("hold", "a"), "Done.");
        Run run = rig.start("Go.");
        eventually(() -> !rig.log.isEmpty());
        CompletableFuture<Run> waiter = rig.runs().settled(run.id());
        CompletableFuture<Run> follower = rig.runs().follow(run.id(), 0, event -> {});

        rig.store().failAt(1, lands);
        assertRefused(() -> rig.runs().cancel(run.id()), Failure.UNAVAILABLE);
        rig.store().recover();
        eventually(() ->
                lands ? rig.log.contains("aborted") : rig.engine().problem().isEmpty());
        release.countDown();

        assertThat(List.of(waiter, follower))
                .allSatisfy(heard -> assertThat(heard)
                        .succeedsWithin(Rig.PATIENCE)
                        .extracting(Run::status)
                        .isEqualTo(lands ? Run.Status.CANCELLED : Run.Status.COMPLETED));
    }

    @Test
    void anUnreadableRunStopsNeitherOtherRunsNorItsSession() {
        rig.module.tool("hold", rig.held(release));
        rig.agent().model.then(call("hold", "a"), call("hold", "b"), "Done.");
        Run damaged = rig.runs().start(request("1").sessionId("s").build());
        Run other = rig.start("2");
        eventually(() -> rig.log.size() == 2);
        Run queued = rig.runs().start(request("3").sessionId("s").build());
        rig.database()
                .write(sql -> sql.update(
                        "UPDATE mortise_journal SET facts = ? WHERE run_id = ?", "[{".getBytes(UTF_8), damaged.id()));

        rig.crash();

        assertEnded(rig.settled(damaged), Run.Status.FAILED, "unreadable");
        assertCompleted(rig.settled(other), "Done.");
        assertCompleted(rig.settled(queued), "Done.");
    }

    @Test
    void aSecondServerOnTheStoreIsRefusedAndTheFirstGoesOn() {
        assumeFalse(deployment.equals(Deployment.CLUSTER), "Only tests share a SQLite file");
        rig.agent().model.then("Hi.");
        rig.engine();

        assertThatThrownBy(rig.store().again(false)::open).hasMessageContainingAll("Another server", "temporal");
        assertCompleted(rig.run("Go."), "Hi.");
    }

    @Test
    void aStoreFromANewerVersionIsRefused() {
        rig.database().write(sql -> sql.update("UPDATE mortise_schema SET version = '99' WHERE version = '2'"));
        rig.close();

        assertThatThrownBy(rig::engine).hasMessageContainingAll("version 99", "untouched");
    }

    @Test
    void aRunKeepsItsModuleButMeetsTodaysGlobalHooks() {
        Function<String, Contribution> shop = version -> new Definitions("shop", version)
                .agent(Agent.named(Rig.AGENT).tools("version"))
                .tool(ToolSpec.named("version").approval(true), (label, context) -> version)
                .contribution();
        Contribution first = shop.apply("1");
        rig.install(Catalog.of(List.of(rig.module.contribution(), first), List.of()));
        rig.model.then(call("version", ""), "Done.");
        Run run = rig.run("Go.");
        rig.module.bean("stamp", 1, new Hook() {
            @Override
            public ToolResult afterTool(ToolCall call, ToolResult result, StepContext context) {
                return result.withValue(result.text() + " stamped");
            }
        });

        rig.install(Catalog.of(List.of(rig.module.contribution(), shop.apply("2")), List.of(first)));
        rig.crash();

        assertThat(rig.engine().pinnedOrigins()).containsExactly("shop@1");
        assertCompleted(rig.answer(run, JsonValue.TRUE), "Done.");
        assertThat(rig.model.results()).containsExactly("1 stamped");
        eventually(() -> rig.engine().pinnedOrigins().isEmpty());
    }

    @Test
    void aRunWhoseAgentHasGoneFailsAndNamesIt() {
        rig.module.tool(ToolSpec.named("refund").approval(true), rig.effect());
        rig.agent().model.then(call("refund", ""));
        Run run = rig.run("Go.");

        rig.install(Catalog.of(List.of(), List.of()));

        assertEnded(rig.answer(run, JsonValue.TRUE), Run.Status.FAILED, Failure.NOT_FOUND, Rig.AGENT);
    }

    @Test
    void underASuspendedCatalogNoStepRunsOrIsSkipped() {
        rig.module.tool("hold", rig.held(release));
        rig.agent().model.then(call("hold", "a"), "Done.");
        Run run = rig.start("Go.");
        eventually(() -> rig.log.size() == 1);
        Catalog whole = Catalog.of(List.of(rig.module.contribution()), List.of());
        int commits = rig.store().commits();

        rig.install(whole.suspended("The module 'policy' is required."));
        release.countDown();
        eventually(() -> rig.store().commits() > commits);

        assertRefused(() -> rig.start("More."), Failure.UNAVAILABLE);
        assertThat(rig.events(run)).extracting(RunEvent::type).doesNotContain("tool.completed");
        rig.install(whole);
        assertCompleted(rig.settled(run), "Done.");
    }

    @Test
    void aRunOfTwoRoundsAndTwoCallsTakesFiveCommitsAndInAClusterFourMoreForItsClaims() {
        rig.module.tool("act", rig.effect());
        rig.agent().model.then(calls(call("act", "a"), call("act", "b")), "Done.");
        rig.engine();
        int before = rig.store().commits();

        rig.run("Go.");

        assertThat(rig.store().commits() - before).isEqualTo(deployment.cluster() ? 9 : 5);
    }
}
