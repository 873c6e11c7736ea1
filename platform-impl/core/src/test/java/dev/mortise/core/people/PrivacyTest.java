package dev.mortise.core.people;

import static dev.mortise.core.rig.Rig.json;
import static dev.mortise.core.rig.Rig.request;
import static dev.mortise.core.rig.Script.call;
import static dev.mortise.core.rig.Script.calls;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Agent;
import dev.mortise.api.Failure;
import dev.mortise.api.MaskingHook;
import dev.mortise.api.Network;
import dev.mortise.api.Router;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.RunRequest;
import dev.mortise.api.Settings;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolSpec;
import dev.mortise.api.User;
import dev.mortise.core.rig.Rig;
import dev.mortise.core.service.PrivateTools;
import dev.mortise.core.service.ServedJson;
import dev.mortise.core.service.data.AgentSummary;
import dev.mortise.core.service.data.RunFilter;
import dev.mortise.core.service.data.UserName;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrivacyTest extends WithPeople {
    private static final User ANN = User.of("ann");

    private String allThatIsServed(User reader, Run run) {
        var export = new ByteArrayOutputStream();
        rig.services().export(reader, new UserName("ann", null)).writeTo(export);
        return List.of(
                        export.toString(UTF_8),
                        ServedJson.run(as(reader).settled(run.id()).join()),
                        rig.services().steps(reader).changedAfter(run.id(), 0),
                        rig.services()
                                .queries(reader)
                                .runs(RunFilter.ALL, ALL)
                                .map(ServedJson::run)
                                .items(),
                        inbox(reader))
                .toString();
    }

    @Test
    void aPrivateToolsArgumentsAndResultAreForAdminsAndItsArgumentsForItsApprover() {
        rig.settings.put("mortise.tool.record.private", "true");
        rig.module.tool(ToolSpec.named("record").approvers(Set.of("hr")), (label, context) -> "salary 90");
        rig.agent().model.then(call("record", "grievance"), "Done.");
        List<RunEvent> live = new CopyOnWriteArrayList<>();
        Run run = as(ANN).stream(request("Look").build(), live::add).join();
        assertThat(allThatIsServed(ANN, run)).contains("record").doesNotContain("grievance");
        assertThat(inbox(User.of("hal", "hr")).toString()).contains("grievance");

        CompletableFuture<Run> followed = as(ANN).follow(run.id(), 0, live::add, waiting -> false);
        answer(User.of("hal", "hr"), run, JsonValue.TRUE);
        followed.join();

        assertThat(rig.model.results()).containsExactly("salary 90");
        assertThat(allThatIsServed(ANN, run) + live.stream().map(RunEvent::data).toList())
                .doesNotContain("grievance", "salary");
        assertThat(allThatIsServed(Rig.ADMIN, run)).contains("grievance", "salary 90");
    }

    @Test
    void aPrivateAgentWorksOnlyForAnother() {
        rig.module
                .agent(Agent.named("payroll").makePrivate())
                .network(Network.named("back")
                        .agents("payroll")
                        .router(Router.sequence())
                        .makePrivate());
        rig.network(network -> network.agents("back").router(Router.sequence()))
                .model
                .then("Hello.");

        for (String name : List.of("payroll", "back")) {
            assertRefused(() -> rig.runs().start(RunRequest.of(name, "Hi")), Failure.FORBIDDEN);
        }
        assertThat(rig.services().agents(ANN).list())
                .extracting(AgentSummary::name)
                .containsExactly(Rig.AGENT);
        assertCompleted(run(ANN, "Hi"), "Hello.");
    }

    @Test
    void onlyTheToolGetsWhatAMaskingHookReveals() {
        rig.module.bean("mask", 1, new MaskingHook() {
            @Override
            public JsonObject reveal(ToolCall call, StepContext context) {
                if (call.arguments().getString("label").equals("[unknown]")) {
                    throw Failure.permanent("There is no such value.");
                }
                return json("{'label':'the real one'}");
            }
        });
        rig.module.tool("file", (label, context) -> rig.log.add(label));
        rig.agent().model.then(calls(call("file", "[masked]"), call("file", "[unknown]")), "Done.");

        Run run = run(ANN, "File it");

        assertThat(rig.log).containsExactly("the real one");
        assertThat(rig.model.results()).containsExactly("true", "There is no such value.");
        assertThat(allThatIsServed(Rig.ADMIN, run)).doesNotContain("the real one");
    }

    @ParameterizedTest
    @CsvSource({"private, yes", "privat, true", "Private, true", "self-approval, on"})
    void aSlipInAToolsPrivacyStopsTheStart(String key, String value) {
        assertThatThrownBy(() -> new PrivateTools(Settings.of(Map.of("mortise.tool.read." + key, value))))
                .hasMessageContaining("mortise.tool.read." + key);
    }
}
