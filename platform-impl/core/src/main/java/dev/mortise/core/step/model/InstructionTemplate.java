package dev.mortise.core.step.model;

import dev.mortise.api.Failure;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.state.StateValues;
import jakarta.json.JsonValue;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills an instruction's {@code {key}} and {@code {key?}} from state, in one pass over the author's text. */
final class InstructionTemplate {
    private static final Pattern PLACEHOLDER =
            Pattern.compile("(\\\\)?(?<!\\{)\\{([\\p{L}_][\\p{L}\\p{M}\\p{N}_.-]*+)(\\?)?}");

    private InstructionTemplate() {}

    /** @throws Failure if a value that is not optional is missing */
    static String fill(String template, StateValues values) {
        if (template.indexOf('{') < 0) {
            return template;
        }
        return PLACEHOLDER.matcher(template).replaceAll(match -> {
            if (match.group(1) != null) {
                return Matcher.quoteReplacement(match.group().substring(1));
            }
            String key = match.group(2);
            Optional<String> text = values.named(key)
                    .filter(value -> value.getValueType() != JsonValue.ValueType.NULL)
                    .map(Jsons::asText);
            if (text.isEmpty() && match.group(3) == null) {
                throw Failure.permanent(
                        Failure.INVALID,
                        "The instruction needs '%1$s' in state. If {%1$s} is meant as it stands, put a backslash before the brace: \\{%1$s}. Otherwise set the value, or write {%1$s?} to allow its absence."
                                .formatted(key));
            }
            return Matcher.quoteReplacement(text.orElse(""));
        });
    }
}
