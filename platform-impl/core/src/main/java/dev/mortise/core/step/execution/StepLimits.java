package dev.mortise.core.step.execution;

import dev.mortise.api.Settings;
import java.time.Duration;

/** The limits that steps apply. */
public record StepLimits(
        int rounds,
        int callsPerRound,
        int turns,
        int delegationDepth,
        long toolResultBytes,
        long runBytes,
        Duration callerTool) {
    public static StepLimits of(Settings root) {
        Settings limits = root.under("mortise.limits");
        return new StepLimits(
                limits.integer("rounds", 1).orElse(25),
                limits.integer("calls-per-round", 1).orElse(256),
                limits.integer("turns", 1).orElse(25),
                limits.integer("delegation-depth", 0).orElse(8),
                limits.bytes("tool-result").orElse(1L << 20),
                limits.bytes("run-size")
                        .orElse(Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 8)),
                limits.duration("caller-tool").orElse(Duration.ofDays(1)));
    }
}
