package dev.mortise.core.engine;

import static dev.mortise.core.rig.Rig.request;
import static dev.mortise.core.rig.Script.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Agent;
import dev.mortise.api.Message;
import dev.mortise.api.Run;
import dev.mortise.api.RunRequest;
import dev.mortise.api.ToolSpec;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.rig.OnEveryDatabase;
import dev.mortise.core.rig.OnRig;
import java.util.List;
import org.junit.jupiter.api.Test;

@OnEveryDatabase
class LaterPartsErasureTest extends OnRig {
    @Test
    void theHistoryGivenToALaterRunsPartsGoesUnlessTheyStillNeedIt() {
        rig.module.tool(ToolSpec.named("wait").approval(true), rig.effect());
        rig.module.agent(Agent.named("checker").tools("wait"));
        rig.agent().model.then("Noted.", call("wait", ""), call("wait", ""), "PASS");
        Run first = rig.run(request("I have gout.").sessionId("s"));
        Run later = rig.run(request("More.").sessionId("s"));
        Run waiting = partOf(later);
        Run ended = partOf(later);
        Run nested = partOf(waiting);

        rig.erasure().deleteRun(first.id());

        assertThat(storedHistoryOf(ended)).isEmpty();
        assertThat(storedHistoryOf(nested)).isEmpty();
        assertThat(storedHistoryOf(waiting)).hasSize(1);
        assertCompleted(rig.runs().find(ended.id()).orElseThrow(), "PASS");
    }

    private Run partOf(Run parent) {
        return rig.run(RunRequest.builder("checker", Message.user("Check."))
                .history(List.of(Message.user("They have gout.")))
                .parent(parent.id()));
    }

    private List<Message> storedHistoryOf(Run run) {
        return RunState.of(rig.opened().journal().entries(run.id(), 0, 999))
                .overrides()
                .history()
                .orElseThrow();
    }
}
