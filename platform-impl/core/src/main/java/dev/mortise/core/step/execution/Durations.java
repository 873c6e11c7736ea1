package dev.mortise.core.step.execution;

import java.time.Duration;
import org.apache.commons.lang3.time.DurationFormatUtils;

/** Lengths of time for people to read. */
final class Durations {
    private Durations() {}

    /** Such as "1 hour 30 minutes". */
    static String inWords(Duration duration) {
        return duration.toSeconds() < 1
                ? duration.toMillis() + " ms"
                : DurationFormatUtils.formatDurationWords(duration.toMillis(), true, true);
    }
}
