package dev.mortise.core.step;

import static dev.mortise.core.rig.Rig.eventually;
import static dev.mortise.core.rig.Rig.json;
import static dev.mortise.core.rig.Script.call;
import static dev.mortise.core.rig.Script.calls;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Failure;
import dev.mortise.api.Part;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.ToolSpec;
import dev.mortise.api.Toolset;
import dev.mortise.core.rig.OnRig;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ToolsetTest extends OnRig {
    private volatile Supplier<List<ToolSpec>> listing =
            () -> List.of(spec("search").build());
    private volatile Function<ToolCall, ToolResult> body = call -> ToolResult.ok(call.name() + " ran");

    @BeforeEach
    void define() {
        rig.module.bean("far", null, new Toolset() {
            @Override
            public List<ToolSpec> tools(StepContext context) {
                return listing.get();
            }

            @Override
            public ToolResult call(ToolCall call, StepContext context) {
                rig.log.add(call.name());
                return body.apply(call);
            }
        });
        rig.module.tool("near", (label, context) -> "own");
        rig.agent(agent -> agent.tools("near").toolsets("far"));
    }

    @Test
    void eachRoundOffersWhatIsListedThenAndOwnToolsWin() {
        body = call -> {
            listing = () -> List.of(spec("near").build(), spec("fetch").build());
            return ToolResult.ok("found");
        };
        rig.model.then(call("search", "x"), calls(call("search", "y"), call("near", "")), "Done.");

        assertCompleted(rig.run("Go."), "Done.");

        assertThat(offered(0)).containsExactly("near", "search");
        assertThat(offered(1)).containsExactly("near", "fetch");
        assertThat(rig.model.results())
                .containsExactly("found", "There is no tool 'search'. The tools are: near, fetch.", "own");
    }

    @Test
    void argumentsAreCheckedAndApprovalsEnforced() {
        listing = () -> List.of(spec("drop").approval(true).build());
        rig.model.then(ToolCall.of("drop", json("{}")), call("drop", "users"), "Done.");

        Run waiting = rig.run("Go.");
        assertCompleted(rig.answer(waiting, JsonValue.FALSE), "Done.");

        assertThat(rig.model.results().get(0)).contains("'label' is missing");
        assertThat(rig.model.results().get(1)).contains("denied");
        assertThat(rig.log).isEmpty();
    }

    @Test
    void aSequentialToolRunsAlone() {
        listing = () -> List.of(spec("edit").sequential(true).build());
        rig.model.then(calls(call("edit", "a"), call("edit", "b")), "Done.");

        assertThat(rig.events(rig.run("Go.")))
                .extracting(RunEvent::type)
                .filteredOn(type -> type.startsWith("tool."))
                .containsExactly("tool.started", "tool.completed", "tool.started", "tool.completed");
    }

    @Test
    void afterACrashOnlyAnIdempotentToolRunsAgain() {
        listing =
                () -> List.of(spec("read").idempotent(true).build(), spec("pay").build());
        var gate = new CompletableFuture<ToolResult>();
        body = call -> gate.join();
        rig.model.then(calls(call("read", ""), call("pay", "")), "Done.");
        Run run = rig.start("Go.");
        eventually(() -> rig.log.size() == 2);

        rig.crash();
        gate.complete(ToolResult.ok("again"));

        assertCompleted(rig.settled(run), "Done.");
        assertThat(rig.log).containsExactlyInAnyOrder("read", "read", "pay");
        assertThat(rig.model.results().get(1)).contains("outcome is unknown");
    }

    @Test
    void aListingThatHangsCostsTheAgentOnlyThoseTools() {
        rig.settings.put("mortise.toolset.far.timeout", "PT0.05S");
        var never = new CompletableFuture<List<ToolSpec>>();
        listing = never::join;
        rig.model.then(calls(call("search", ""), call("near", "")), "Done.");

        Run run = rig.run("Go.");
        never.complete(List.of());

        assertCompleted(run, "Done.");
        assertThat(offered(0)).containsExactly("near");
        assertThat(rig.model.results().get(0)).contains("The tools of 'far' are unavailable", "did not answer");
        assertThat(rig.model.results().get(1)).isEqualTo("own");
        assertThat(rig.event(run, "note").data().getString("kind")).isEqualTo("toolset.unavailable");
    }

    @Test
    void aMissingSettingFailsTheRun() {
        listing = () -> {
            throw Failure.permanent(Failure.INVALID, "Set mortise.mcp.far.url.");
        };
        rig.model.then("Never.");

        assertEnded(rig.run("Go."), Run.Status.FAILED, Failure.INVALID, "mortise.mcp.far.url");
    }

    @Test
    void mediaOutlastsARestartUnlessItIsPastTheLimit() {
        rig.settings.put("mortise.limits.tool-result", "1KiB");
        Part.Media small = Part.media("image/png", new byte[100]);
        body = call -> ToolResult.ok("Two.").withMedia(List.of(Part.media("image/png", new byte[2000]), small));
        rig.model.then(call("search", ""), "Done.");
        Run run = rig.run("Go.");

        rig.crash();

        ToolResult stored =
                rig.transcript(run).get(2).parts(Part.Result.class).get(0).result();
        assertThat(stored.media())
                .singleElement()
                .satisfies(media -> assertThat(
                                rig.runs().open(media.file().orElseThrow().id()))
                        .hasBinaryContent(new byte[100]));
        assertThat(stored.text()).startsWith("Two.").contains("1 of its images or files");
    }

    private List<String> offered(int round) {
        return rig.model.requests.get(round).tools().stream()
                .map(ToolSpec::name)
                .toList();
    }

    private static ToolSpec.Builder spec(String name) {
        return ToolSpec.named(name).schema(json("{'type':'object','required':['label']}"));
    }
}
