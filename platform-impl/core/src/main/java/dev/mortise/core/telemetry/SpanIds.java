package dev.mortise.core.telemetry;

import dev.mortise.core.machine.CallSite;
import dev.mortise.core.machine.fact.RunHeader;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanId;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Context;
import org.jspecify.annotations.Nullable;

/**
 * Derives span ids from a run and a place in it. A frame's children can so name it as their parent long before its own
 * span is made, from journaled times, by whichever process sees it close.
 */
final class SpanIds {
    private SpanIds() {}

    /** A run that is retried has ended once, and so gets new spans for its frames. */
    static String ofFrame(String runId, int retries, String frame) {
        return derive(runId + " " + retries + " " + frame);
    }

    static String ofAttempt(CallSite callSite) {
        return derive(callSite.run().id() + " " + callSite.step() + " #" + callSite.attempt());
    }

    static Context inFrame(RunHeader run, String frame) {
        return under(run.trace(), ofFrame(run.id(), run.retries(), frame));
    }

    /** The context of the caller's span, or none if the run is the root of its trace. */
    static Context above(RunHeader run) {
        RunHeader.Trace trace = run.trace();
        return under(trace, trace == null ? null : trace.parentSpanId());
    }

    private static Context under(RunHeader.@Nullable Trace trace, @Nullable String spanId) {
        if (trace == null || spanId == null) {
            return Context.root();
        }
        TraceFlags flags = trace.sampled() ? TraceFlags.getSampled() : TraceFlags.getDefault();
        return Context.root().with(Span.wrap(SpanContext.create(trace.id(), spanId, flags, TraceState.getDefault())));
    }

    /** 64-bit FNV-1a: ids need only differ within one trace. */
    private static String derive(String place) {
        long hash = 0xcbf29ce484222325L;
        for (int i = 0; i < place.length(); i++) {
            hash = (hash ^ place.charAt(i)) * 0x100000001b3L;
        }
        return SpanId.fromLong(hash == 0 ? 1 : hash);
    }
}
