package dev.mortise.core.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Agent;
import dev.mortise.api.Failure;
import dev.mortise.api.Hook;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Network;
import dev.mortise.api.RequestProcessor;
import dev.mortise.api.Router;
import dev.mortise.api.StepContext;
import dev.mortise.core.rig.OnRig;
import dev.mortise.core.rig.Rig;
import dev.mortise.core.service.AgentDirectory;
import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import java.util.List;
import org.junit.jupiter.api.Test;

class AgentDescriptionTest extends OnRig {
    class Logging implements RequestProcessor, Hook {
        final String name;

        Logging(String name) {
            this.name = name;
        }

        @Override
        public ModelRequest process(ModelRequest request, StepContext context) {
            return request;
        }

        @Override
        public ModelResponse afterModel(ModelResponse response, StepContext context) {
            rig.log.add(name);
            return response;
        }
    }

    AgentDirectory agents() {
        return rig.services().agents(Rig.ADMIN);
    }

    static List<String> names(JsonArray extensions) {
        return extensions.getValuesAs((JsonObject one) -> one.getString("name") + " " + one.getString("scope"));
    }

    @Test
    void processorsAndHooksAreListedInTheOrderThatTheyRun() {
        rig.module
                .bean("late", RequestProcessor.HISTORY + 1, new Logging("late"))
                .bean("early", RequestProcessor.IDENTITY + 1, new Logging("early"))
                .bean("own", null, new Logging("own"));
        rig.agent(agent -> agent.use("own")).model.then("Done.");

        rig.run("Go.");
        JsonObject detail = agents().detail(Rig.AGENT);

        assertThat(names(detail.getJsonArray("requestProcessors")))
                .containsExactly(
                        "settings built_in",
                        "identity built_in",
                        "early global",
                        "instructions built_in",
                        "history built_in",
                        "own agent",
                        "late global");
        assertThat(rig.log).containsExactly("own", "early", "late");
        assertThat(names(detail.getJsonObject("hooks").getJsonArray("afterModel")))
                .containsExactly("own agent", "early global", "late global");
        assertThat(detail.getJsonObject("hooks").getJsonArray("beforeTool")).isEmpty();
        assertThat(detail.getString("model")).isEqualTo("main");
        assertThat(detail.getBoolean("demoModel")).isFalse();
    }

    @Test
    void aNetworkListsItsMembersAndItsRouter() {
        rig.module
                .bean("inTurn", null, Router.sequence())
                .agent(Agent.named("first"))
                .agent(Agent.named("second"))
                .network(Network.named("pair").agents("second", "first").router("inTurn"));

        JsonObject detail = agents().detail("pair");

        assertThat(detail.getJsonArray("members")).hasToString("[\"second\",\"first\"]");
        assertThat(detail.getJsonObject("router").getString("name")).isEqualTo("inTurn");
        assertRefused(() -> agents().detail("absent"), Failure.NOT_FOUND);
    }
}
