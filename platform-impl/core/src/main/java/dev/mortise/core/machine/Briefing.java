package dev.mortise.core.machine;

import dev.mortise.api.Message;
import dev.mortise.api.ModelOptions;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a caller gives a run besides its input. It is for the agents that the caller talks to, and not for delegates.
 *
 * @param history the conversation so far, if the caller keeps it in the session's place
 */
public record Briefing(
        Optional<List<Message>> history,
        List<String> instructions,
        Optional<Double> temperature,
        Optional<Double> topP,
        Optional<Integer> maxOutputTokens,
        List<String> stopSequences) {
    public static final Briefing NONE = of(Optional.empty(), List.of(), ModelOptions.DEFAULTS);

    public static Briefing of(Optional<List<Message>> history, List<String> instructions, ModelOptions options) {
        return new Briefing(
                history,
                instructions,
                options.temperature(),
                options.topP(),
                options.maxOutputTokens(),
                options.stopSequences());
    }

    public Briefing with(Optional<List<Message>> otherHistory, List<String> otherInstructions) {
        return new Briefing(otherHistory, otherInstructions, temperature, topP, maxOutputTokens, stopSequences);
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
