package dev.mortise.core.engine;

import static dev.mortise.core.rig.Rig.eventually;
import static dev.mortise.core.rig.Script.call;
import static dev.mortise.core.rig.Script.calls;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Model;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.ToolSpec;
import dev.mortise.core.rig.OnRig;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The tool {@code crash} stands for one that ends the process: the test restarts the server whenever it has begun. */
class CrashingStepTest extends OnRig {
    final Semaphore crashing = new Semaphore(0);
    final CountDownLatch release = new CountDownLatch(1);

    @BeforeEach
    void define() {
        rig.module
                .tool(ToolSpec.named("crash").idempotent(true), (label, context) -> {
                    crashing.release();
                    new CountDownLatch(1).await();
                    return "never";
                })
                .tool(ToolSpec.named("slow").idempotent(true), rig.held(release));
        rig.agent().model.then((Model) (request, context) -> request.messages().size() > 1
                ? ModelResponse.of("Done.")
                : calls(call(context.input().text(), context.runId())));
    }

    /** With the store away, the server hands nothing back. */
    void crash() {
        rig.store().goDown();
        rig.close();
        rig.store().recover();
        rig.engine();
        rig.pass(Duration.ofSeconds(6));
    }

    @Test
    void onlyTheStepThatCrashesTheServerIsGivenUp() {
        List<Run> neighbours =
                IntStream.range(0, 3).mapToObj(n -> rig.start("slow")).toList();
        Run culprit = rig.start("crash");
        for (int crashes = 1; crashes <= 2; crashes++) {
            int begun = 3 * crashes;
            eventually(() -> rig.log.size() == begun && crashing.tryAcquire());
            crash();
        }
        release.countDown();

        for (int crashes = 3; crashes <= 4; crashes++) {
            eventually(crashing::tryAcquire);
            crash();
        }

        assertEnded(rig.settled(culprit), Run.Status.FAILED, "crashed", "4 times");
        neighbours.forEach(run -> assertCompleted(rig.settled(run), "Done."));
        assertThat(rig.event(culprit, "step.isolated").data().getInt("group")).isOne();
        assertThat(crashing.availablePermits()).isZero();
        rig.runs().retry(culprit.id());
        eventually(crashing::tryAcquire);
    }

    @Test
    void stopsInGoodOrderMakeNoSuspect() {
        Run run = rig.start("slow");
        for (int stops = 1; stops <= 4; stops++) {
            int begun = stops;
            eventually(() -> rig.log.size() == begun);
            rig.engine().stop(Duration.ofMillis(1));
            rig.crash();
        }
        release.countDown();

        assertCompleted(rig.settled(run), "Done.");
        assertThat(rig.events(run)).extracting(RunEvent::type).doesNotContain("step.isolated");
    }
}
