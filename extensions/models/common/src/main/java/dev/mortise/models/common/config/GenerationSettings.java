package dev.mortise.models.common.config;

import dev.mortise.api.ModelOptions;
import dev.mortise.api.Settings;
import java.util.Locale;
import java.util.Optional;

/** How a model is configured to generate. An agent's own options win over these. */
public record GenerationSettings(
        Optional<Integer> maxOutputTokens,
        Optional<Double> temperature,
        Optional<Double> topP,
        Optional<String> reasoningEffort,
        Optional<Integer> reasoningTokens,
        boolean promptCache) {

    public static GenerationSettings in(Settings settings) {
        return new GenerationSettings(
                settings.integer("max-output-tokens", 1),
                settings.decimal("temperature", 0, 2),
                settings.decimal("top-p", 0, 1),
                settings.get("reasoning-effort").map(effort -> effort.toLowerCase(Locale.ROOT)),
                settings.integer("reasoning-tokens", 0),
                settings.flag("prompt-cache").orElse(true));
    }

    /** Whether either setting asks for no reasoning at all. */
    public boolean disablesReasoning() {
        return reasoningEffort.equals(Optional.of("none")) || reasoningTokens.equals(Optional.of(0));
    }

    public GenerationSettings with(ModelOptions options) {
        return new GenerationSettings(
                options.maxOutputTokens().or(this::maxOutputTokens),
                options.temperature().or(this::temperature),
                options.topP().or(this::topP),
                reasoningEffort,
                reasoningTokens,
                promptCache);
    }
}
