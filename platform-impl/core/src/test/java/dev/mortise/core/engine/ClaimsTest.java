package dev.mortise.core.engine;

import static dev.mortise.core.rig.Rig.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Failure;
import dev.mortise.api.Model;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Run;
import dev.mortise.api.Runs;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolSpec;
import dev.mortise.api.User;
import dev.mortise.core.engine.events.RunJson;
import dev.mortise.core.rig.OnRig;
import dev.mortise.core.rig.Rig;
import jakarta.json.JsonValue;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClaimsTest extends OnRig {
    static final Model TELLS_THE_TENANT = (request, context) ->
            ModelResponse.of(context.user().claim("tenant").orElse("none"));

    Runs annOf(String tenant) {
        return rig.runs().as(User.of("ann").withClaims(Map.of("tenant", tenant, "pin", "secret\0")));
    }

    Run started(String tenant) {
        return rig.settled(annOf(tenant).start(request("Go.").build()));
    }

    @Test
    void aRunKeepsItsClaimsThroughAWaitAndACrashWhoeverAnswersAndServesNone() {
        rig.module.tool(ToolSpec.named("refund").approval(true), rig.effect());
        rig.agent().model.then(ToolCall.of("refund", Rig.json("{'label':'order'}")), TELLS_THE_TENANT);
        Run waiting = started("north");
        rig.crash();

        Run run = rig.settled(
                annOf("south").answer(waiting.id(), waiting.waits().get(0).id(), JsonValue.TRUE));

        assertCompleted(run, "north");
        assertThat(RunJson.of(run).toString()).doesNotContain("secret");
        assertThat(rig.events(run))
                .isNotEmpty()
                .allSatisfy(event -> assertThat(event.data().toString()).doesNotContain("secret"));
    }

    @Test
    void anAdminsRetryKeepsTheClaimsAndTheOwnersBringsTheirPresentOnes() {
        Failure broken = Failure.permanent("Bad key.");
        rig.agent().model.then(broken, broken, broken, TELLS_THE_TENANT);
        Run byAdmin = started("north");
        Run byOwner = started("north");
        rig.settled(annOf("south").retry(byOwner.id()));
        rig.crash();

        assertCompleted(rig.settled(rig.runs().retry(byAdmin.id())), "north");
        assertCompleted(rig.settled(rig.runs().retry(byOwner.id())), "south");
    }

    @Test
    void aForkHasTheClaimsOfWhoeverForks() {
        rig.agent().model.then(TELLS_THE_TENANT);
        Run source = started("north");
        long start = rig.event(source, "run.started").seq();

        assertCompleted(rig.settled(annOf("north").fork(source.id(), start)), "north");
        assertCompleted(rig.settled(rig.runs().fork(source.id(), start)), "none");
    }
}
