package dev.mortise.core.service.data;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * Which figures are wanted.
 *
 * @param periods how many hours or days, the last of which is the one under way
 * @param zone where a day begins
 * @param agent counts only this agent's runs and their calls
 */
public record StatisticsQuery(
        Grouping by,
        Period per,
        int periods,
        ZoneId zone,
        @Nullable String agent) {
    /** By agent the figures are of runs, and by model of model calls. */
    public enum Grouping {
        AGENT,
        MODEL
    }

    public enum Period {
        HOUR,
        DAY
    }
}
