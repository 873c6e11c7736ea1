package dev.mortise.core.telemetry;

import static dev.mortise.core.rig.Rig.eventually;
import static dev.mortise.core.rig.Rig.json;
import static dev.mortise.core.rig.Rig.request;
import static dev.mortise.core.rig.Script.call;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.mortise.api.Agent;
import dev.mortise.api.Failure;
import dev.mortise.api.Hook;
import dev.mortise.api.Message;
import dev.mortise.api.Model;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Router;
import dev.mortise.api.Run;
import dev.mortise.api.Settings;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolSpec;
import dev.mortise.core.rig.OnRig;
import dev.mortise.core.threads.SystemThreads;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.IdGenerator;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import jakarta.json.JsonValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Phaser;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TelemetryTest extends OnRig {
    static final String TRACE = "0af7651916cd43dd8448eb211c80319c";
    static final String CALLER = "00f067aa0ba902b7";

    final InMemorySpanExporter exported = InMemorySpanExporter.create();
    final OpenTelemetrySdk sdk = OpenTelemetrySdk.builder()
            .setTracerProvider(SdkTracerProvider.builder()
                    .addSpanProcessor(SimpleSpanProcessor.create(exported))
                    .setIdGenerator(new IdGenerator() {
                        @Override
                        public String generateSpanId() {
                            return requireNonNullElse(
                                    ChosenIds.spanId(), IdGenerator.random().generateSpanId());
                        }

                        @Override
                        public String generateTraceId() {
                            return requireNonNullElse(
                                    ChosenIds.traceId(), IdGenerator.random().generateTraceId());
                        }
                    })
                    .build())
            .build();

    @BeforeEach
    void observe() {
        rig.observer = new Telemetry(sdk, false);
    }

    /** Each span as the path of names that leads to it; an orphan's begins with "?". */
    Set<String> paths() {
        Map<String, SpanData> byId = new HashMap<>();
        exported.getFinishedSpanItems().forEach(span -> byId.put(span.getSpanId(), span));
        return byId.values().stream().map(span -> pathOf(span, byId)).collect(Collectors.toSet());
    }

    static String pathOf(SpanData span, Map<String, SpanData> byId) {
        if (span == null) {
            return "?";
        }
        boolean top =
                !span.getParentSpanContext().isValid() || span.getParentSpanId().equals(CALLER);
        return top ? span.getName() : pathOf(byId.get(span.getParentSpanId()), byId) + " > " + span.getName();
    }

    SpanData named(String name) {
        return exported.getFinishedSpanItems().stream()
                .filter(span -> span.getName().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aNetworkRunWithARetryAnApprovalADelegateAndACrashIsOneWholeTree() {
        var release = new CountDownLatch(1);
        rig.module
                .tool(ToolSpec.named("pay").approval(true), (label, context) -> {
                    sdk.getTracer("own").spanBuilder("own work").startSpan().end();
                    return rig.held(release).run(label, context);
                })
                .agent(Agent.named("cashier").tools("pay"))
                .agent(Agent.named("clerk").delegates("cashier"))
                .bean("audit", 1, new Hook() {
                    @Override
                    public Message onInput(Message input, StepContext context) {
                        return input;
                    }
                });
        rig.network(network -> network.agents("clerk").router(Router.sequence()));
        rig.model.then(
                Failure.retryable("503"),
                ToolCall.of("cashier", json("{'input':'Pay.'}")),
                call("pay", "private"),
                "Done.");
        Run run = rig.run(request("private").traceparent("00-" + TRACE + "-" + CALLER + "-01"));
        rig.runs().answer(run.id(), run.waits().get(0).id(), JsonValue.TRUE);
        eventually(() -> !rig.log.isEmpty());

        rig.crash();

        assertCompleted(rig.settled(run), "Done.");
        eventually(() -> paths().contains("invoke_workflow helper"));
        String clerk = "invoke_workflow helper > invoke_agent clerk";
        String cashier = clerk + " > invoke_agent cashier";
        assertThat(paths())
                .containsExactlyInAnyOrder(
                        "invoke_workflow helper",
                        "invoke_workflow helper > hook audit.onInput",
                        "invoke_workflow helper > router helper",
                        clerk,
                        clerk + " > chat main",
                        clerk + " > execute_tool cashier",
                        cashier,
                        cashier + " > chat main",
                        cashier + " > wait approval",
                        cashier + " > execute_tool pay",
                        cashier + " > execute_tool pay > own work");
        assertThat(exported.getFinishedSpanItems())
                .extracting(SpanData::getTraceId)
                .containsOnly(TRACE);
        assertThat(exported.getFinishedSpanItems().toString()).doesNotContain("private");
        assertThat(named("chat main").getEvents())
                .extracting(event -> event.getName())
                .containsExactly("retry");
        assertThat(named("invoke_agent cashier").getAttributes().get(SpanAttributes.ALL_INPUT_TOKENS))
                .isEqualTo(40);
        assertThat(named("invoke_workflow helper").getAttributes().get(SpanAttributes.ALL_INPUT_TOKENS))
                .isEqualTo(80);
        assertThat(exported.getFinishedSpanItems())
                .filteredOn(span -> span.getAttributes().get(SpanAttributes.INPUT_TOKENS) != null)
                .allMatch(span -> span.getName().startsWith("chat "));
    }

    @Test
    void theSpansOfFramesThatClosedJustBeforeACrashAreSentAgain() {
        assumeFalse(deployment.cluster(), "A node cannot tell which runs another had when it crashed");
        rig.module.agent(Agent.named("clerk"));
        rig.network(network -> network.agents("clerk").router(Router.sequence()))
                .model
                .then("Done.");
        rig.run("Go.");
        eventually(() -> paths().contains("invoke_workflow helper"));
        String id = named("invoke_agent clerk").getSpanId();
        exported.reset();

        rig.crash();

        eventually(
                () -> paths().equals(Set.of("invoke_workflow helper", "invoke_workflow helper > invoke_agent clerk")));
        assertThat(named("invoke_agent clerk").getSpanId()).isEqualTo(id);
    }

    @Test
    void aFailedRunAndItsRetryAreBothInTheTrace() {
        rig.agent().model.then(Failure.permanent("bad_key", "No."), "Done.");
        Run run = rig.run("Go.");
        rig.settled(rig.runs().retry(run.id()));

        eventually(() -> exported.getFinishedSpanItems().stream()
                        .filter(span -> span.getName().equals("invoke_agent helper"))
                        .map(SpanData::getSpanId)
                        .distinct()
                        .count()
                == 2);
        assertThat(paths()).containsExactlyInAnyOrder("invoke_agent helper", "invoke_agent helper > chat main");
        assertThat(named("invoke_agent helper").getStatus().getStatusCode()).isEqualTo(StatusCode.ERROR);
        assertThat(named("chat main").getAttributes().get(SpanAttributes.ERROR_TYPE))
                .isEqualTo("bad_key");
        assertThat(exported.getFinishedSpanItems())
                .extracting(SpanData::getTraceId)
                .containsOnly(run.traceId().orElseThrow());
    }

    @Test
    void aTraceThatTheCallerDoesNotSampleExportsNothing() {
        rig.agent().model.then((Model) (request, context) ->
                ModelResponse.of(Span.current().getSpanContext().getTraceId()));

        assertCompleted(rig.run(request("Go.").traceparent("00-" + TRACE + "-" + CALLER + "-00")), TRACE);
        assertThat(exported.getFinishedSpanItems()).isEmpty();
    }

    @Test
    void contentIsCapturedOnOptIn() {
        rig.observer = new Telemetry(sdk, true);
        rig.module.tool("act", rig.effect());
        rig.agent().model.then(call("act", "Oslo"), "Done.");

        rig.run("Go.");

        assertThat(named("chat main").getAttributes().get(SpanAttributes.INPUT_MESSAGES))
                .isEqualTo("[{\"role\":\"user\",\"parts\":[{\"type\":\"text\",\"content\":\"Go.\"}]}]");
        assertThat(named("execute_tool act").getAttributes().get(SpanAttributes.TOOL_RESULT))
                .isEqualTo("did Oslo");
    }

    @Test
    void aTracedRunLeavesNoContextOnTheThreadsThatItUsed() {
        var scheduler = new SystemThreads(Settings.of(Map.of()));
        rig.scheduler = settings -> scheduler;
        rig.module.tool("send", rig.effect());
        rig.agent().model.then(call("send", "a"), "Done.");
        assertCompleted(rig.run("Go."), "Done.");

        // Each holds its thread, so that together they take all that the pool has kept.
        var together = new Phaser(32);
        List<CompletableFuture<Context>> found = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> {
                            together.arriveAndAwaitAdvance();
                            return Context.current();
                        },
                        scheduler.executor()))
                .limit(32)
                .toList();

        assertThat(found).map(CompletableFuture::join).containsOnly(Context.root());
    }
}
