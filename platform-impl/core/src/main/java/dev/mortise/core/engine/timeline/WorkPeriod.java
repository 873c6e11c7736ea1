package dev.mortise.core.engine.timeline;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A stretch of time in which a step was worked on. It has no end while that goes on. */
record WorkPeriod(Instant from, @Nullable Instant to) {
    /** A shorter gap is the engine's own time between two steps. */
    private static final Duration GAP = Duration.ofMillis(250);

    Duration length(Instant now) {
        Instant end = requireNonNullElse(to, now);
        return end.isAfter(from) ? Duration.between(from, end) : Duration.ZERO;
    }

    /** The same time in order, with nothing counted twice. */
    static List<WorkPeriod> merged(Stream<WorkPeriod> periods) {
        List<WorkPeriod> merged = new ArrayList<>();
        periods.sorted(Comparator.comparing(WorkPeriod::from)).forEach(next -> {
            WorkPeriod last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
            if (last == null || (last.to != null && last.to.plus(GAP).isBefore(next.from))) {
                merged.add(next);
            } else if (last.to != null && (next.to == null || next.to.isAfter(last.to))) {
                merged.set(merged.size() - 1, new WorkPeriod(last.from, next.to));
            }
        });
        return merged;
    }
}
