package dev.mortise.http.telemetry;

import dev.mortise.api.Settings;
import java.util.Optional;

/** Where a person can read a trace: a URL with {@code {traceId}} in it. */
public record TraceUrlTemplate(Optional<String> template) {
    private static final String KEY = "mortise.trace-url";

    /** @throws IllegalArgumentException if the setting is not such a URL */
    public static TraceUrlTemplate of(Settings settings) {
        Optional<String> template = settings.get(KEY);
        if (template.filter(url -> !url.matches("(?i:https?)://\\S*\\{traceId}\\S*"))
                .isPresent()) {
            throw new IllegalArgumentException(
                    KEY + " must be an http or https URL with {traceId} in it, not '" + template.orElseThrow() + "'");
        }
        return new TraceUrlTemplate(template);
    }
}
