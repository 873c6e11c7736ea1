package dev.mortise.core.telemetry;

import dev.mortise.api.Failure;
import dev.mortise.api.Wait;
import dev.mortise.core.engine.events.EngineGauges;
import dev.mortise.core.machine.RunState;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.metrics.LongCounter;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.metrics.ObservableLongMeasurement;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The engine's own metrics. Labels hold names from definitions and fixed words, never a user's or a model's text. */
final class RunMetrics {
    private static final List<String> WAIT_KINDS = List.of(Wait.APPROVAL, Wait.QUESTION, Wait.SIGN_IN, Wait.SLEEP);
    private static final List<String> BREAKER_STATES = List.of("closed", "half_open", "open");

    private final Meter meter;
    private final LongCounter runs;
    private final LongCounter retries;
    private final DoubleHistogram commits;
    private final DoubleHistogram queueWaits;

    RunMetrics(Meter meter) {
        this.meter = meter;
        runs = meter.counterBuilder("mortise.runs")
                .setDescription("Runs that have ended")
                .setUnit("{run}")
                .build();
        retries = meter.counterBuilder("mortise.retries")
                .setDescription("Calls that a guard tried again")
                .setUnit("{retry}")
                .build();
        queueWaits = meter.histogramBuilder("mortise.guard.wait")
                .setDescription("How long a try waited for its turn, if that was a quarter of a second or more")
                .setUnit("s")
                .setExplicitBucketBoundariesAdvice(
                        IntStream.range(0, 16).mapToObj(n -> Math.scalb(0.5, n)).toList())
                .build();
        commits = meter.histogramBuilder("mortise.commit.duration")
                .setDescription("How long a write took to reach the disk, with its wait for the writer")
                .setUnit("s")
                .setExplicitBucketBoundariesAdvice(IntStream.range(0, 14)
                        .mapToObj(n -> Math.scalb(0.00025, n))
                        .toList())
                .build();
    }

    void ended(RunState run) {
        runs.add(
                1,
                Attributes.of(
                        SpanAttributes.AGENT,
                        run.run().agent(),
                        SpanAttributes.STATUS,
                        run.status().name().toLowerCase(Locale.ROOT)));
    }

    void retried(String guard) {
        retries.add(1, Attributes.of(SpanAttributes.GUARD, guard));
    }

    void waited(Attributes which, Duration time) {
        queueWaits.record(time.toMillis() / 1e3, which);
    }

    void committed(long nanos) {
        commits.record(nanos / 1e9);
    }

    /** The gauges are read on the exporter's thread. */
    void watch(EngineGauges gauges) {
        gauge(
                "mortise.queue.depth",
                "Runs and steps that wait for their turn",
                depth -> depth.record(gauges.backlog().getAsInt()));
        gauge("mortise.waits", "Waits that are open", waits -> {
            Map<String, Long> open = gauges.waits().get();
            WAIT_KINDS.forEach(
                    kind -> waits.record(open.getOrDefault(kind, 0L), Attributes.of(SpanAttributes.WAIT_KIND, kind)));
        });
        gauge(
                "mortise.guard.queue",
                "Calls that wait for their turn",
                depths -> gauges.queues()
                        .get()
                        .forEach((guard, depth) -> depths.record(depth, Attributes.of(SpanAttributes.GUARD, guard))));
        gauge(
                "mortise.breaker.state",
                "0 if closed, 1 if half open, 2 if open",
                states -> gauges.breakers()
                        .get()
                        .forEach((guard, state) -> states.record(
                                BREAKER_STATES.indexOf(state), Attributes.of(SpanAttributes.GUARD, guard))));
    }

    private void gauge(String name, String description, Consumer<ObservableLongMeasurement> reading) {
        meter.gaugeBuilder(name).ofLongs().setDescription(description).buildWithCallback(measurement -> {
            try {
                reading.accept(measurement);
            } catch (Failure storeAway) {
                // The gap in the series says it, and the store has logged why.
            }
        });
    }
}
