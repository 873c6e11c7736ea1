package dev.mortise.core.unattended;

import static dev.mortise.core.rig.Rig.eventually;
import static dev.mortise.core.rig.Script.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Agent;
import dev.mortise.api.Failure;
import dev.mortise.api.Route;
import dev.mortise.api.Run;
import dev.mortise.api.ToolSpec;
import dev.mortise.api.Trigger;
import dev.mortise.api.User;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.rig.Definitions;
import dev.mortise.core.rig.OnEveryDatabase;
import dev.mortise.core.rig.OnRig;
import dev.mortise.core.rig.Rig;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.service.data.RunFilter;
import dev.mortise.core.service.triggers.Triggers;
import jakarta.json.JsonValue;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@OnEveryDatabase
class SchedulesTest extends OnRig {
    private static final Duration HOUR = Duration.ofHours(1);
    private static final Trigger HOURLY = Trigger.every("tick", HOUR, "Go.");

    private void install(Trigger trigger) {
        rig.module.tool(ToolSpec.named("order").approval(true), rig.effect());
        rig.agent(agent -> agent.tools("order").triggers(trigger)).engine();
    }

    private Triggers triggers() {
        return rig.services().triggers(Rig.ADMIN);
    }

    /** Oldest first, once they have all settled. */
    private List<Run> runs(int count) {
        eventually(() -> listed().size() >= count);
        return listed().stream()
                .map(rig::settled)
                .sorted(Comparator.comparing(Run::createdAt))
                .toList();
    }

    private List<Run> listed() {
        return rig.queries()
                .runs(RunFilter.ofTrigger("tick"), Page.Request.first(99))
                .items();
    }

    private Instant next() {
        return Instant.parse(triggers().describe("tick").getString("next"));
    }

    private static List<Instant> dues(List<Run> runs) {
        return runs.stream()
                .map(run -> run.trigger().orElseThrow().due().orElseThrow())
                .toList();
    }

    @Test
    void oneRunCatchesUpAfterACrashAsAUserWithNoRights() {
        rig.model.then("Done.");
        install(HOURLY);
        Instant first = next();
        rig.pass(HOUR);
        runs(1);

        rig.crash();
        rig.pass(Duration.ofMinutes(200));

        assertThat(dues(runs(2))).containsExactly(first, first.plus(Duration.ofHours(3)));
        assertThat(runs(2))
                .allMatch(run -> run.user().equals("trigger:tick") && run.text().equals("Done."));
        assertThat(next()).isEqualTo(first.plus(Duration.ofHours(4)));
    }

    @Test
    void eachMissedTimeCanHaveItsRun() {
        rig.model.then("Done.");
        install(HOURLY.ifMissed(Trigger.IfMissed.ALL).ifRunning(Trigger.IfRunning.OVERLAP));
        Instant first = next();

        rig.pass(Duration.ofMinutes(190));

        assertThat(dues(runs(3))).containsExactlyInAnyOrder(first, first.plus(HOUR), first.plus(Duration.ofHours(2)));
    }

    @Test
    void orNoneOfThem() {
        install(HOURLY.ifMissed(Trigger.IfMissed.SKIP));
        Instant first = next();

        rig.pass(Duration.ofMinutes(190));

        assertThat(next()).isEqualTo(first.plus(Duration.ofHours(3)));
        assertThat(listed()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Trigger.IfRunning.class)
    void aRunThatIsStillGoingHoldsUpTheNextAsThePolicySays(Trigger.IfRunning policy) {
        rig.model.then(call("order", "paper"), "Done.");
        install(HOURLY.ifRunning(policy));
        rig.pass(HOUR);
        Run waiting = runs(1).get(0);

        rig.pass(HOUR);
        assertThat(listed()).hasSize(policy == Trigger.IfRunning.OVERLAP ? 2 : 1);
        rig.answer(waiting, JsonValue.TRUE);
        rig.pass(Duration.ofSeconds(2));

        assertThat(listed()).hasSize(policy == Trigger.IfRunning.SKIP ? 1 : 2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCommitThatIsLostOrNotAcknowledgedStillGivesOneRun(boolean lands) {
        rig.model.then("Done.");
        install(HOURLY);
        Instant first = next();
        rig.store().failAt(1, lands);
        rig.pass(HOUR);

        rig.crash();
        rig.pass(Duration.ofMinutes(2));

        eventually(() -> next().equals(first.plus(HOUR)));
        assertThat(dues(listed())).containsExactly(first);
    }

    @Test
    void anUpgradeKeepsTheBeatAndAnEditCountsFromTheLastTime() {
        rig.model.then("Done.");
        install(HOURLY);
        Instant first = next();
        rig.pass(Duration.ofMinutes(70));
        runs(1);

        upgradeTo("2", Trigger.every("tick", HOUR, "Go on."));
        assertThat(next()).isEqualTo(first.plus(HOUR));
        upgradeTo("3", Trigger.every("tick", Duration.ofHours(2), "Go on."));

        assertThat(next()).isEqualTo(first.plus(Duration.ofHours(2)));
        assertThat(listed()).hasSize(1);
    }

    private void upgradeTo(String version, Trigger trigger) {
        rig.install(Catalog.of(
                List.of(new Definitions("test", version)
                        .model("main", rig.model)
                        .agent(Agent.named(Rig.AGENT).triggers(trigger))
                        .contribution()),
                List.of()));
        rig.pass(Duration.ZERO);
    }

    @Test
    void aPauseOutlastsACrashAndItsTimesGetNoRun() {
        rig.model.then("Done.");
        install(HOURLY);
        triggers().setPaused("tick", true);
        rig.crash();
        rig.pass(Duration.ofMinutes(150));
        triggers().setPaused("tick", false);
        rig.pass(Duration.ofSeconds(2));
        assertThat(listed()).isEmpty();

        Run byHand = rig.settled(triggers().runNow("tick", Optional.of("once")));
        assertThat(triggers().runNow("tick", Optional.of("once")).id()).isEqualTo(byHand.id());
        rig.pass(Duration.ofMinutes(30));

        assertThat(runs(2)).hasSize(2);
    }

    @Test
    void anAdminSeesOnlyTheirOwnTenantsTriggers() {
        install(HOURLY.as(User.of("clerk").inTenant("north")));
        Triggers foreign = rig.services().triggers(User.of("mia", User.ADMIN).inTenant("south"));

        assertThat(foreign.names()).isEmpty();
        assertRefused(() -> foreign.runNow("tick", Optional.empty()), Failure.NOT_FOUND);
        assertRefused(() -> rig.services().triggers(User.of("ann").inTenant("north")), Failure.FORBIDDEN);
    }

    @Test
    void oneThatIsRemovedAndComesBackDoesNotCatchUp() {
        rig.model.then("Done.");
        install(HOURLY.ifMissed(Trigger.IfMissed.ALL));
        Instant first = next();
        rig.install(Catalog.of(List.of(), List.of()));
        rig.pass(Duration.ofMinutes(1));
        rig.pass(Duration.ofHours(10));

        upgradeTo("2", HOURLY.ifMissed(Trigger.IfMissed.ALL));

        assertThat(next()).isEqualTo(first.plus(Duration.ofHours(10)));
        assertThat(listed()).isEmpty();
    }

    @Test
    void aRunThatContinuesAsNewIsStillGoing() {
        rig.module.agent(Agent.named("member"));
        rig.network(network -> network.agents("member")
                        .router(context -> Route.continueAsNew("Again.", Duration.ofDays(1)))
                        .triggers(HOURLY))
                .engine();
        rig.pass(HOUR);
        runs(2);

        rig.pass(HOUR);

        assertThat(listed()).hasSize(2);
    }
}
