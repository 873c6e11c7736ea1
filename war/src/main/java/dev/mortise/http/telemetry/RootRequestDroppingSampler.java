package dev.mortise.http.telemetry;

import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.trace.data.LinkData;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import io.opentelemetry.sdk.trace.samplers.SamplingResult;
import java.util.List;

/** Drops the span of a request that is in no trace. Health checks and polling would each be a trace of one span, and bury the runs. */
final class RootRequestDroppingSampler implements Sampler {
    private final Sampler configured;

    RootRequestDroppingSampler(Sampler configured) {
        this.configured = configured;
    }

    @Override
    public SamplingResult shouldSample(
            Context parent, String traceId, String name, SpanKind kind, Attributes attributes, List<LinkData> links) {
        return kind == SpanKind.SERVER
                        && !Span.fromContext(parent).getSpanContext().isValid()
                ? SamplingResult.drop()
                : configured.shouldSample(parent, traceId, name, kind, attributes, links);
    }

    @Override
    public String getDescription() {
        return "RootRequestDroppingSampler{" + configured.getDescription() + "}";
    }
}
