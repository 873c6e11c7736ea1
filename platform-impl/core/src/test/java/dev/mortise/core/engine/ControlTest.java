package dev.mortise.core.engine;

import static dev.mortise.core.rig.Rig.eventually;
import static dev.mortise.core.rig.Rig.json;
import static dev.mortise.core.rig.Rig.request;
import static dev.mortise.core.rig.Script.call;
import static dev.mortise.core.rig.Script.calls;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Failure;
import dev.mortise.api.Message;
import dev.mortise.api.Model;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.RunRequest;
import dev.mortise.api.ToolSpec;
import dev.mortise.api.Wait;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.rig.Definitions;
import dev.mortise.core.rig.OnEveryDatabase;
import dev.mortise.core.rig.OnRig;
import dev.mortise.core.rig.Script;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.service.data.RunFilter;
import jakarta.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@OnEveryDatabase
class ControlTest extends OnRig {
    Definitions.Code keyed() {
        return (label, context) -> rig.log.add(context.idempotencyKey());
    }

    @Test
    void anIdempotencyKeyStartsOneRunEvenInARace() {
        rig.agent().model.then("Once.");
        rig.engine();
        RunRequest same =
                request("Go.").state(json("{'a':1,'b':2}")).idempotencyKey("k").build();

        Set<String> ids = IntStream.range(0, 8)
                .mapToObj(n -> CompletableFuture.supplyAsync(
                        () -> rig.runs().start(same).id(), task -> new Thread(task).start()))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .collect(Collectors.toSet());

        assertThat(ids)
                .containsExactly(
                        rig.run(same.toBuilder().state(json("{'b':2,'a':1}"))).id());
        assertThat(rig.runs().stream(same, event -> {}).join().text()).isEqualTo("Once.");
        assertThat(rig.model.requests).hasSize(1);
        assertRefused(() -> rig.run(request("Other.").idempotencyKey("k")), Failure.KEY_REUSED);
    }

    @Test
    void aBadRequestStoresNothing() {
        rig.agent(agent -> agent.rolesAllowed("staff"));

        assertRefused(() -> rig.runs().start(RunRequest.of("helpr", "Go.")), Failure.NOT_FOUND);
        assertRefused(() -> rig.start(" "), Failure.INVALID);
        assertRefused(() -> rig.start("Go."), Failure.FORBIDDEN);
        assertThat(rig.queries().runs(RunFilter.ALL, Page.Request.first(9)).items())
                .isEmpty();
    }

    @Test
    void aCancelAbortsTheCallInFlight() {
        var closed = new Semaphore(0);
        rig.agent().model.then((Model) (request, context) -> {
            context.onAbort(closed::release);
            rig.log.add("calling");
            closed.acquireUninterruptibly();
            rig.log.add("closed");
            return ModelResponse.of("Too late.");
        });
        Run run = rig.start("Go.");
        eventually(() -> rig.log.contains("calling"));

        rig.runs().cancel(run.id());

        eventually(() -> rig.log.contains("closed"));
        rig.crash();
        assertThat(rig.runs().cancel(run.id()).status()).isEqualTo(Run.Status.CANCELLED);
        assertThat(rig.events(run).toString()).doesNotContain("Too late.");
    }

    @Test
    void aRetryGoesOnFromTheFailedStepAndTheSessionHearsItOnce() {
        rig.module.tool("act", rig.effect());
        rig.agent().model.then(call("act", "pay"), Failure.permanent("Bad key."), "Paid.");
        Run failed = rig.run(request("Go.").sessionId("s"));
        rig.crash();

        Run retried = rig.settled(rig.runs().retry(failed.id()));

        assertCompleted(retried, "Paid.");
        assertThat(rig.log).containsExactly("pay");
        assertThat(rig.transcript(retried)).extracting(Message::text).containsExactly("Go.", "", "", "Paid.");
        assertRefused(() -> rig.runs().retry(failed.id()), Failure.CONFLICT);
    }

    @Test
    void aRetryIsRefusedOnceTheSessionHasMovedOnOrTheVersionHasGone() {
        rig.agent().model.then(Failure.permanent("Bad key."));
        Run overtaken = rig.run(request("1").sessionId("s"));
        Run last = rig.run(request("2").sessionId("s"));

        assertRefused(() -> rig.runs().retry(overtaken.id()), Failure.CONFLICT);
        rig.install(Catalog.of(List.of(), List.of()));
        assertRefused(() -> rig.runs().retry(last.id()), Failure.CONFLICT);
    }

    @Test
    void aForkFromAnyEventRedoesOnlyWhatFollowsWithKeysOfItsOwnAndOutlivesItsSource() {
        rig.module.tool("act", keyed());
        rig.agent().model.then("Earlier.", (Model) (request, context) ->
                Script.results(request.messages()).isEmpty() ? calls(call("act", "")) : ModelResponse.of("Done."));
        rig.run(request("Before.").sessionId("s"));
        Run source = rig.run(request("Go.").sessionId("s"));
        long completed = rig.event(source, "tool.completed").seq();
        List<Run> forks = new ArrayList<>();

        for (RunEvent event : rig.events(source)) {
            int calls = rig.log.size();
            forks.add(rig.settled(rig.runs().fork(source.id(), event.seq())));
            assertThat(rig.log).as(event.type()).hasSize(calls + (event.seq() < completed ? 1 : 0));
        }
        assertRefused(() -> rig.runs().fork(source.id(), 999), Failure.INVALID);
        rig.sessions().delete(null, "s");

        assertThat(rig.log).doesNotHaveDuplicates();
        assertThat(forks)
                .hasSizeGreaterThan(7)
                .allSatisfy(fork -> assertThat(rig.transcript(fork))
                        .extracting(Message::text)
                        .containsExactly("Before.", "Earlier.", "Go.", "", "", "Done."));
    }

    @Test
    void aForkDoesNotInheritAnApproval() {
        rig.module.tool(ToolSpec.named("refund").approval(true), rig.effect());
        rig.agent().model.then(call("refund", "order"), "Done.");
        Run source = rig.answer(rig.run("Go."), JsonValue.TRUE);

        Run fork = rig.settled(
                rig.runs().fork(source.id(), rig.event(source, "wait.answered").seq()));

        assertThat(fork.waits()).extracting(Wait::runId).containsExactly(fork.id());
        assertThat(rig.log).containsExactly("order");
    }

    @Test
    void followingFromAnyPointGivesEachLaterEventOnce() {
        var release = new CountDownLatch(1);
        List<RunEvent> heard = new CopyOnWriteArrayList<>();
        rig.module.tool("hold", rig.held(release));
        rig.agent().model.then(call("hold", "a"), "Done.");
        rig.engine().listen(() -> true, heard::add);
        Run run = rig.start("Go.");
        List<RunEvent> followed = new CopyOnWriteArrayList<>();
        CompletableFuture<Run> done = rig.runs().follow(run.id(), 1, followed::add);
        eventually(() -> followed.stream().anyMatch(event -> event.type().equals("tool.started")));

        release.countDown();
        done.join();

        List<RunEvent> stored = rig.events(run);
        assertThat(stored)
                .extracting(RunEvent::type)
                .containsExactly(
                        "run.started",
                        "input.accepted",
                        "turn.started",
                        "step.started",
                        "model.completed",
                        "step.started",
                        "tool.started",
                        "tool.completed",
                        "step.started",
                        "model.completed",
                        "turn.completed",
                        "run.ended");
        assertThat(followed).filteredOn(event -> event.seq() > 0).isEqualTo(stored.subList(1, stored.size()));
        assertThat(heard).isEqualTo(stored);
        for (int i = 0; i < stored.size(); i++) {
            List<RunEvent> resumed = new ArrayList<>();
            rig.runs().follow(run.id(), stored.get(i).seq(), resumed::add).join();
            assertThat(resumed).isEqualTo(stored.subList(i + 1, stored.size()));
        }
    }

    @Test
    void aListenerThatStallsHoldsUpNoRunAndMissesNoStoredEvent() {
        var stalled = new Semaphore(0);
        rig.agent().model.then((Model) (request, context) -> {
            IntStream.range(0, 40_000).forEach(n -> context.emitText("x"));
            return ModelResponse.of("Long.");
        });
        List<RunEvent> events = new CopyOnWriteArrayList<>();
        CompletableFuture<Run> done = rig.runs().stream(request("Go.").build(), event -> {
            if (event.seq() > 0 && events.add(event) && events.size() == 1) {
                stalled.acquireUninterruptibly();
            }
        });
        eventually(() -> !events.isEmpty()
                && rig.runs().find(events.get(0).runId()).orElseThrow().status().hasEnded());

        stalled.release();

        Run run = done.join();
        assertThat(events).isEqualTo(rig.events(run));
    }
}
