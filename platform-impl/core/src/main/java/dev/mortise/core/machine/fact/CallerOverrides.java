package dev.mortise.core.machine.fact;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.Message;
import dev.mortise.api.ModelOptions;
import jakarta.json.JsonObject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a caller gives a run besides its input. It is for the agents that the caller talks to, and not for delegates.
 *
 * @param history the conversation so far, if the caller keeps it in the session's place
 */
public record CallerOverrides(
        Optional<List<Message>> history,
        List<String> instructions,
        List<CallerTool> tools,
        Optional<Double> temperature,
        Optional<Double> topP,
        Optional<Integer> maxOutputTokens,
        List<String> stopSequences) {
    public static final CallerOverrides NONE = of(Optional.empty(), List.of(), List.of(), ModelOptions.DEFAULTS);

    /** A tool that the caller runs. */
    public record CallerTool(String name, String description, JsonObject schema) {}

    /** Format 1 had no tools. */
    public CallerOverrides {
        tools = requireNonNullElse(tools, List.of());
    }

    public static CallerOverrides of(
            Optional<List<Message>> history, List<String> instructions, List<CallerTool> tools, ModelOptions options) {
        return new CallerOverrides(
                history,
                instructions,
                tools,
                options.temperature(),
                options.topP(),
                options.maxOutputTokens(),
                options.stopSequences());
    }

    public CallerOverrides with(
            Optional<List<Message>> otherHistory, List<String> otherInstructions, List<CallerTool> otherTools) {
        return new CallerOverrides(
                otherHistory, otherInstructions, otherTools, temperature, topP, maxOutputTokens, stopSequences);
    }

    /** The caller's options on top of an agent's, whose limit on tokens can only be lowered. */
    public ModelOptions over(ModelOptions own) {
        if (equals(NONE)) {
            return own;
        }
        ModelOptions options = temperature.map(own::withTemperature).orElse(own);
        options = topP.map(options::withTopP).orElse(options);
        options = maxOutputTokens
                .map(most -> Math.min(most, own.maxOutputTokens().orElse(most)))
                .map(options::withMaxOutputTokens)
                .orElse(options);
        return options.withStopSequences(Stream.concat(own.stopSequences().stream(), stopSequences.stream())
                .distinct()
                .toArray(String[]::new));
    }
}
