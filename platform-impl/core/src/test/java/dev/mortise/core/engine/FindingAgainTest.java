package dev.mortise.core.engine;

import static dev.mortise.core.rig.Rig.request;
import static dev.mortise.core.rig.Script.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Failure;
import dev.mortise.api.Model;
import dev.mortise.api.Run;
import dev.mortise.api.ToolSpec;
import dev.mortise.api.User;
import dev.mortise.core.rig.OnRig;
import dev.mortise.core.rig.Rig;
import dev.mortise.core.service.data.RunFilter;
import jakarta.json.JsonValue;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class FindingAgainTest extends OnRig {
    @Test
    void aFollowerCanGoOnThroughAWait() {
        rig.module.tool(ToolSpec.named("act").approval(true), rig.effect());
        rig.agent().model.then(call("act", "a"), "Done.");
        Run waiting = rig.run("Go.");

        CompletableFuture<Run> following =
                rig.runs().follow(waiting.id(), 0, event -> rig.log.add(event.type()), run -> false);
        Rig.eventually(() -> rig.log.contains("wait.opened"));
        rig.answer(waiting, JsonValue.TRUE);

        assertCompleted(following.join(), "Done.");
        assertThat(rig.log).containsSubsequence("wait.opened", "wait.answered", "run.ended");
    }

    @Test
    void eachPieceOfTextSaysWhereInItsTryItBegins() {
        Model brokenOff = (request, context) -> {
            context.emitText("一二");
            context.emitText("三");
            throw Failure.retryable("Lost.");
        };
        rig.agent().model.then(brokenOff, "Done.");

        assertThat(rig.streamed("Go."))
                .filteredOn(event -> event.type().equals("text.delta"))
                .map(event -> event.data().getInt("offset"))
                .containsExactly(0, 2, 0);
    }

    @Test
    void aUsersLatestRunIsFoundByTheBeginningOfItsKey() {
        rig.agent().model.then("Yes.");
        rig.run(request("Go.").idempotencyKey("ab1"));
        Run latest = rig.run(request("Go.").idempotencyKey("ab2"));
        rig.run(request("Go.").idempotencyKey("ac1"));

        assertThat(rig.queries().latestByKeyPrefix("ab").map(Run::id)).contains(latest.id());
        assertThat(rig.queries().latestByKeyPrefix("ab2").map(Run::id)).contains(latest.id());
        assertThat(rig.queries().latestByKeyPrefix("aa")).isEmpty();
        assertThat(rig.services().queries(User.of("other", User.ADMIN)).latestByKeyPrefix("ab"))
                .isEmpty();
    }

    @Test
    void theFirstEventHasTheStateThatTheCallerGave() {
        rig.agent().model.then("Yes.");
        Run run = rig.run(request("Go.").state(Rig.json("{'a':1}")));

        assertThat(rig.runs().events(run.id(), 0, 1).get(0).data()).containsEntry("state", Rig.json("{'a':1}"));
    }

    @Test
    void runsAreCountedAsTheyAreListed() {
        rig.agent().model.then("Yes.");
        rig.run(request("Go.").sessionId("s"));
        rig.run("Go.");

        assertThat(rig.queries().count(RunFilter.ALL)).isEqualTo(2);
        assertThat(rig.queries().count(new RunFilter(null, null, "s", null, null, null, RunFilter.Search.NONE)))
                .isEqualTo(1);
        assertThat(rig.services().queries(User.of("other")).count(RunFilter.ALL))
                .isZero();
    }
}
