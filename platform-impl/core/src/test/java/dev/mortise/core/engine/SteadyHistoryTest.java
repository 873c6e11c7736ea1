package dev.mortise.core.engine;

import static dev.mortise.core.rig.Rig.eventually;
import static dev.mortise.core.rig.Rig.request;
import static dev.mortise.core.rig.Script.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Agent;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Router;
import dev.mortise.api.Run;
import dev.mortise.api.RunRequest;
import dev.mortise.core.rig.OnRig;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** A summary notes how many messages it covers, and would outlive an erasure if that count were taken after it. */
class SteadyHistoryTest extends OnRig {
    @Test
    void aStepKeepsItsHistoryThoughAMemberBesideItReadsTheSessionAfterAnErasure() {
        var erased = new CountDownLatch(1);
        var readAnew = new CompletableFuture<Boolean>();
        var unchanged = new CompletableFuture<Boolean>();
        rig.module
                .tool("hold", rig.held(erased))
                .model("slow", (request, context) -> {
                    var before = context.history();
                    rig.log.add("summing up");
                    unchanged.complete(readAnew.join() && context.history().equals(before));
                    return ModelResponse.of("Summed up.");
                })
                .model(
                        "quick",
                        (request, context) -> erased.getCount() == 0 && readAnew.complete(true)
                                ? ModelResponse.of("Done.")
                                : ModelResponse.calling(call("hold", "a")))
                .agent(Agent.named("plain"))
                .agent(Agent.named("left").model("slow"))
                .agent(Agent.named("right").model("quick").tools("hold"));
        rig.network(network -> network.agents("left", "right").router(Router.parallel()))
                .model
                .then("Noted.");
        Run first = rig.run(RunRequest.of("plain", "I have gout.").toBuilder().sessionId("s"));
        Run second = rig.runs().start(request("More.").sessionId("s").build());
        eventually(() -> rig.log.size() == 2);

        rig.erasure().deleteRun(first.id());
        erased.countDown();

        assertCompleted(rig.settled(second), "Summed up.\n\nDone.");
        assertThat(unchanged).isCompletedWithValue(true);
    }
}
