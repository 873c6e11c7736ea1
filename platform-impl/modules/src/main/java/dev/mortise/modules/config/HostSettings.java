package dev.mortise.modules.config;

import dev.mortise.api.Settings;
import java.time.Duration;
import java.util.List;

/** The host's configuration, read once so that a wrong value stops the start. */
public record HostSettings(
        long packedLimit,
        long unpackedLimit,
        long agentFileLimit,
        int nesting,
        Duration startTimeout,
        List<String> required) {
    public static final String PACKED_LIMIT = "mortise.limits.module-size";
    public static final String UNPACKED_LIMIT = "mortise.limits.module-unpacked";
    public static final String AGENT_FILE_LIMIT = "mortise.limits.agent-file";
    public static final String START_TIMEOUT = "mortise.modules.start-timeout";
    public static final String REQUIRED = "mortise.modules.required";
    public static final String ENABLE = "mortise.modules.enable";
    public static final String LIBRARY = "mortise.library";

    public static HostSettings of(Settings settings) {
        Duration timeout = settings.duration(START_TIMEOUT).orElse(Duration.ofSeconds(30));
        if (timeout.isZero()) {
            throw new IllegalArgumentException(START_TIMEOUT + " must be longer than zero, or no module could start");
        }
        return new HostSettings(
                settings.bytes(PACKED_LIMIT).orElse(512L << 20),
                settings.bytes(UNPACKED_LIMIT).orElse(2L << 30),
                settings.bytes(AGENT_FILE_LIMIT).orElse(1L << 20),
                settings.integer("mortise.limits.nesting", 1).orElse(200),
                timeout,
                settings.list(REQUIRED));
    }
}
