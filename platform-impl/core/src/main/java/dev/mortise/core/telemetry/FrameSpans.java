package dev.mortise.core.telemetry;

import dev.mortise.api.ModelResponse;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.FrameUsage;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.Ending;
import dev.mortise.core.machine.fact.RunHeader;
import dev.mortise.core.machine.frame.StepIds;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The spans of agents and networks, each made whole when its frame closes. */
record FrameSpans(Tracer tracer, boolean captureContent) {
    static String nameOf(String agent, boolean network) {
        return operation(network) + " " + agent;
    }

    void root(RunState state) {
        RunHeader run = state.run();
        var frameUsage = new FrameUsage(
                StepIds.ROOT,
                StepIds.ROOT,
                run.agent(),
                run.network(),
                run.pins().get(0),
                state.createdAt(),
                state.usage());
        emit(
                state,
                frameUsage,
                SpanIds.above(run),
                state.ending(),
                state.endedAt().orElseThrow());
    }

    void inner(RunState state, FrameUsage frameUsage, Optional<Ending> interruption, Instant time) {
        emit(state, frameUsage, SpanIds.inFrame(state.run(), frameUsage.parent()), interruption, time);
    }

    private void emit(RunState state, FrameUsage frameUsage, Context parent, Optional<Ending> ending, Instant time) {
        RunHeader run = state.run();
        RunHeader.Trace trace = run.trace();
        if (trace == null || !trace.sampled()) {
            return;
        }
        SpanBuilder builder = tracer.spanBuilder(nameOf(frameUsage.name(), frameUsage.network()))
                .setParent(parent)
                .setStartTimestamp(Collections.max(List.of(frameUsage.openedAt(), state.resumedAt())))
                .setAttribute(SpanAttributes.OPERATION, operation(frameUsage.network()))
                .setAttribute(SpanAttributes.CONVERSATION, run.sessionId())
                .setAttribute(SpanAttributes.RUN, run.id())
                .setAttribute(SpanAttributes.MODULE, frameUsage.module().name())
                .setAttribute(SpanAttributes.MODULE_VERSION, frameUsage.module().version());
        if (frameUsage.network()) {
            builder.setAttribute(SpanAttributes.WORKFLOW, frameUsage.name());
        } else {
            builder.setAttribute(SpanAttributes.PROVIDER, "mortise")
                    .setAttribute(SpanAttributes.AGENT, frameUsage.name())
                    .setAttribute(
                            SpanAttributes.AGENT_VERSION, frameUsage.module().version());
        }
        if (captureContent && frameUsage.frame().equals(StepIds.ROOT)) {
            // Backends show a trace in their lists by its root's input and output.
            builder.setAttribute(
                    SpanAttributes.INPUT_MESSAGES,
                    MessageContent.ofInput(state.transcript().stream().limit(1).toList()));
            ending.flatMap(Ending::output)
                    .ifPresent(output -> builder.setAttribute(
                            SpanAttributes.OUTPUT_MESSAGES,
                            MessageContent.ofOutput(ModelResponse.of(Jsons.asText(output)))));
        }
        Span span = ChosenIds.start(builder, trace.id(), SpanIds.ofFrame(run.id(), run.retries(), frameUsage.frame()));
        // Backends add up gen_ai.usage.* over all spans, so a sum must go by another name.
        span.setAttribute(SpanAttributes.ALL_INPUT_TOKENS, frameUsage.usage().inputTokens())
                .setAttribute(
                        SpanAttributes.ALL_OUTPUT_TOKENS, frameUsage.usage().outputTokens());
        ending.ifPresent(ended ->
                span.setAttribute(SpanAttributes.STATUS, ended.status().name().toLowerCase(Locale.ROOT)));
        ending.flatMap(Ending::error).ifPresent(error -> Spans.fail(span, error.code()));
        span.end(time);
    }

    private static String operation(boolean network) {
        return network ? "invoke_workflow" : "invoke_agent";
    }
}
