package dev.mortise.schedulers.dapr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.TextFormat;
import dev.mortise.api.Settings;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.HistoryEvent;
import io.dapr.durabletask.implementation.protobuf.OrchestratorService.OrchestratorRequest;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The scheduler against the double of the sidecar. Unlike a node, these tests never send a wake-up twice. */
@Timeout(120)
class DaprSchedulerTest {
    private static final String RUN = "run";
    private static final String WORKFLOW = "mortise-run";

    private final FakeSidecar sidecar = new FakeSidecar();
    private final FakeRun run = new FakeRun();
    private final List<DaprScheduler> schedulers = new ArrayList<>();

    @AfterEach
    void stop() {
        schedulers.forEach(DaprScheduler::stop);
        sidecar.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWorkflowCompletesWithItsRunAndOneWakeUpRetriesIt(boolean purged) {
        DaprScheduler one = start("one");
        run.end();
        one.wake(RUN);
        awaitCompletion();
        if (purged) {
            sidecar.purge();
            assertThat(sidecar.history(WORKFLOW)).isEmpty();
        }

        startStep(one, "again");
        finishLastStep("again");

        assertThat(run.calls()).containsExactly("one plan", "one plan", "one again");
    }

    @Test
    void aWorkflowOutlastsItsActivitiesSoThatARetryGetsNoLateResult() {
        DaprScheduler one = start("one");
        startStep(one, "slow");

        run.end();
        one.wake(RUN);
        eventually(() -> count(HistoryEvent::hasTaskCompleted) == 2);
        assertThat(sidecar.hasCompleted(WORKFLOW)).isFalse();

        run.fail("slow");
        awaitCompletion();
    }

    @Test
    void aFailedActivityIsRepeatedAndItsCauseStaysOutOfTheHistory() {
        startStep(start("one"), "pay");

        run.fail("pay");
        eventually(() -> run.calls().size() == 4);
        finishLastStep("pay");

        assertThat(run.calls()).containsExactly("one plan", "one pay", "one plan", "one pay");
        assertThat(sidecar.history(WORKFLOW).toString()).contains("taskFailed").doesNotContain("Private");
    }

    @Test
    void theProblemNamesWhatIsAwayAndWorkGoesOnWhenItIsBack() {
        DaprScheduler one = start("one");
        assertThat(one.problem()).isEmpty();

        sidecar.setStateStoreAway(true);
        assertThat(one.problem().orElseThrow()).contains("actor state store");
        sidecar.setAway(true);
        assertThat(one.problem().orElseThrow()).contains("cannot be reached");
        sidecar.setAway(false);
        sidecar.setStateStoreAway(false);

        assertThat(one.problem()).isEmpty();
        startStep(one, "pay");
    }

    @Test
    void aWrongTokenIsNamed() {
        assertThat(launch("one", "wrong").problem().orElseThrow()).contains("mortise.dapr.api-key");
    }

    @Test
    void aStateStoreThatHangsIsAProblem() {
        sidecar.hang("GetInstance");

        assertThat(start("one").problem().orElseThrow()).contains("actor state store");
    }

    @Test
    void aWakeUpThatHangsHasADeadline() {
        sidecar.hang("StartInstance");
        DaprScheduler one = start("one");

        assertThatThrownBy(() -> one.wake(RUN)).hasMessageContaining("DEADLINE_EXCEEDED");
    }

    @Test
    void aResultThatNeverArrivesHasItsActivityDeliveredAgain() {
        startStep(start("one"), "pay");

        sidecar.hang("CompleteActivityTask");
        run.end();
        run.finish("pay");
        eventually(() -> sidecar.workers() == 0);
        sidecar.hang();

        awaitCompletion();
    }

    @Test
    void aDrainingNodeTakesNoActivitiesAndFailsNone() {
        DaprScheduler one = start("one");
        startStep(one, "pay");

        one.drain();
        eventually(() -> sidecar.workers() == 0);
        run.fail("pay");
        run.setPending("pay", "send");
        one.wake(RUN);
        start("other");
        eventually(() -> run.calls().containsAll(List.of("other pay", "other send")));
        run.end();
        run.finish("send");
        finishLastStep("pay");

        assertThat(run.calls()).filteredOn(call -> call.startsWith("one")).containsExactly("one plan", "one pay");
        assertThat(count(HistoryEvent::hasTaskFailed)).isZero();
    }

    @Test
    void aWorkflowIsStartedWithoutWaitingForAWorker() {
        DaprScheduler one = start("one");
        one.drain();
        eventually(() -> sidecar.workers() == 0);

        run.end();
        one.wake(RUN);
        start("other");

        awaitCompletion();
    }

    @Test
    void anActivityThatTwoNodesHoldEndsOnce() {
        startStep(start("one"), "pay");

        start("other");
        eventually(() -> run.calls().contains("other pay"));
        finishLastStep("pay");

        assertThat(run.calls()).containsExactly("one plan", "one pay", "other pay");
    }

    /** The wait ends late in a second. With Dapr's clock ahead too, a timer is set again about once a second. */
    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void timersThatFireEarlyDoNotMakeTheWorkflowSpin(int secondsAhead) {
        sidecar.setTimersAhead(Duration.ofSeconds(secondsAhead));
        DaprScheduler one = start("one");

        run.sleepUntil(System.currentTimeMillis() / 1000 * 1000 + 2900);
        one.wake(RUN);
        awaitCompletion();

        assertThat(count(HistoryEvent::hasTimerCreated)).isLessThanOrEqualTo(2 + secondsAhead);
    }

    /** It has had a failed activity, two timers that fired early and a wake-up, and waits for another. */
    @Test
    void aWorkflowThatTheFirstReleaseStartedGoesOn() throws IOException {
        restore("waiting");

        startStep(start("one"), "last");
        finishLastStep("last");

        assertThat(run.calls()).containsExactly("one plan", "one last");
    }

    @Test
    void aWorkflowThatTheFirstReleaseLeftOpenCompletesAtItsNextWakeUp() throws IOException {
        restore("ended");
        DaprScheduler one = start("one");

        one.wake(RUN);
        awaitCompletion();

        startStep(one, "again");
    }

    @Test
    void aWorkflowThatTheFirstReleaseLeftOpenCanBeTerminated() throws IOException {
        restore("ended");
        start("one");

        sidecar.terminate(WORKFLOW);

        eventually(() -> sidecar.failures().size() == 1);
    }

    private DaprScheduler start(String node) {
        int before = sidecar.workers();
        DaprScheduler scheduler = launch(node, FakeSidecar.TOKEN);
        eventually(() -> sidecar.workers() > before);
        return scheduler;
    }

    private DaprScheduler launch(String node, String token) {
        var scheduler = new DaprScheduler();
        scheduler.start(
                Settings.of(Map.of("mortise.dapr.address", sidecar.address(), "mortise.dapr.api-key", token)),
                run.node(node));
        schedulers.add(scheduler);
        return scheduler;
    }

    private void startStep(DaprScheduler scheduler, String step) {
        run.setPending(step);
        scheduler.wake(RUN);
        eventually(() -> run.calls().contains("one " + step));
    }

    private void finishLastStep(String step) {
        run.end();
        run.finish(step);
        awaitCompletion();
    }

    private void awaitCompletion() {
        eventually(() -> sidecar.hasCompleted(WORKFLOW));
        assertThat(sidecar.failures()).isEmpty();
    }

    private long count(Predicate<HistoryEvent> kind) {
        return sidecar.history(WORKFLOW).stream().filter(kind).count();
    }

    /** The first release wrote these histories on Dapr's engine. Never record them again; add others beside them. */
    private void restore(String name) throws IOException {
        try (InputStream file = getClass().getResourceAsStream("/released/" + name + ".txtpb")) {
            sidecar.restore(
                    WORKFLOW,
                    TextFormat.parse(new String(file.readAllBytes(), UTF_8), OrchestratorRequest.class)
                            .getPastEventsList());
        }
    }

    private static void eventually(Callable<Boolean> condition) {
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(10))
                .until(condition);
    }
}
