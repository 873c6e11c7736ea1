package dev.mortise.api;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a model should generate. What is left out falls to the model's configuration, and then to its provider. */
public final class ModelOptions {
    public static final ModelOptions DEFAULTS = new ModelOptions(null, null, null, List.of());

    private final @Nullable Double temperature;
    private final @Nullable Double topP;
    private final @Nullable Integer maxOutputTokens;
    private final List<String> stopSequences;

    private ModelOptions(
            @Nullable Double temperature,
            @Nullable Double topP,
            @Nullable Integer maxOutputTokens,
            List<String> stopSequences) {
        this.temperature = temperature;
        this.topP = topP;
        this.maxOutputTokens = maxOutputTokens;
        this.stopSequences = stopSequences;
    }

    public ModelOptions withTemperature(double temperature) {
        return new ModelOptions(Ranges.atLeast(0.0, "temperature", temperature), topP, maxOutputTokens, stopSequences);
    }

    public ModelOptions withTopP(double topP) {
        return new ModelOptions(temperature, Ranges.atLeast(0.0, "topP", topP), maxOutputTokens, stopSequences);
    }

    public ModelOptions withMaxOutputTokens(int maxOutputTokens) {
        return new ModelOptions(
                temperature, topP, Ranges.atLeast(1, "maxOutputTokens", maxOutputTokens), stopSequences);
    }

    public ModelOptions withStopSequences(String... stopSequences) {
        return new ModelOptions(temperature, topP, maxOutputTokens, List.of(stopSequences));
    }

    public Optional<Double> temperature() {
        return Optional.ofNullable(temperature);
    }

    public Optional<Double> topP() {
        return Optional.ofNullable(topP);
    }

    public Optional<Integer> maxOutputTokens() {
        return Optional.ofNullable(maxOutputTokens);
    }

    public List<String> stopSequences() {
        return stopSequences;
    }
}
