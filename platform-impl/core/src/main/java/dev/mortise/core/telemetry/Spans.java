package dev.mortise.core.telemetry;

import dev.mortise.api.Failure;
import dev.mortise.api.Usage;
import dev.mortise.core.machine.CallSite;
import dev.mortise.core.machine.fact.RunHeader;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/** What the spans of all calls have in common. A failure is reported by its code alone, since its text may be content. */
record Spans(Tracer tracer) {
    /** A call that extension code makes lies under that code's span; any other lies under its agent's. */
    SpanBuilder builder(String name, CallSite callSite) {
        RunHeader.Trace trace = callSite.run().trace();
        boolean nested =
                trace != null && Span.current().getSpanContext().getTraceId().equals(trace.id());
        return tracer.spanBuilder(name)
                .setParent(nested ? Context.current() : SpanIds.inFrame(callSite.run(), callSite.frame()))
                .setAttribute(SpanAttributes.RUN, callSite.run().id())
                .setAttribute(SpanAttributes.STEP, callSite.step())
                .setAttribute(SpanAttributes.MODULE, callSite.module())
                .setAttribute(SpanAttributes.MODULE_VERSION, callSite.version());
    }

    /** Makes the call inside the span, and ends that. */
    static <T> T within(Span span, Supplier<T> call) {
        try (Scope ignored = span.makeCurrent()) {
            return call.get();
        } catch (RuntimeException e) {
            fail(span, errorType(e));
            throw e;
        } finally {
            span.end();
        }
    }

    static void fail(Span span, String errorType) {
        span.setStatus(StatusCode.ERROR).setAttribute(SpanAttributes.ERROR_TYPE, errorType);
    }

    static String errorType(RuntimeException thrown) {
        if (thrown instanceof CancellationException) {
            return "cancelled";
        }
        return (thrown instanceof Failure ? thrown : thrown.getCause()) instanceof Failure failure
                ? failure.code()
                : Failure.UNEXPECTED;
    }

    static void count(Span span, Usage usage) {
        span.setAttribute(SpanAttributes.INPUT_TOKENS, usage.inputTokens())
                .setAttribute(SpanAttributes.OUTPUT_TOKENS, usage.outputTokens());
        if (usage.cachedTokens() > 0) {
            span.setAttribute(SpanAttributes.CACHED_TOKENS, usage.cachedTokens());
        }
        if (usage.cacheWriteTokens() > 0) {
            span.setAttribute(SpanAttributes.CACHE_WRITE_TOKENS, usage.cacheWriteTokens());
        }
        if (usage.reasoningTokens() > 0) {
            span.setAttribute(SpanAttributes.REASONING_TOKENS, usage.reasoningTokens());
        }
    }
}
