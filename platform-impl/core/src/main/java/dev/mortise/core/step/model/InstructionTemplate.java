package dev.mortise.core.step.model;

import dev.mortise.api.Failure;
import dev.mortise.api.User;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.state.StateValues;
import jakarta.json.JsonValue;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills an instruction's {@code {key}} and {@code {key?}} from state, and its {@code {claim:NAME}} and {@code {user:name}} from the user's token, in one pass over the author's text. */
final class InstructionTemplate {
    private static final Pattern PLACEHOLDER = Pattern.compile(
            "(\\\\)?(?<!\\{)\\{(claim:[^\\s{}?]++|user:(?:name|tenant)|[\\p{L}_][\\p{L}\\p{M}\\p{N}_.-]*+)(\\?)?}");

    private InstructionTemplate() {}

    /** @throws Failure if a value that is not optional is missing */
    static String fill(String template, StateValues values, User user) {
        if (template.indexOf('{') < 0) {
            return template;
        }
        return PLACEHOLDER.matcher(template).replaceAll(match -> {
            if (match.group(1) != null) {
                return Matcher.quoteReplacement(match.group().substring(1));
            }
            String key = match.group(2);
            if (key.contains(":")) {
                return Matcher.quoteReplacement(ofUser(key, user, match.group(3) != null));
            }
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

    private static String ofUser(String key, User user, boolean optional) {
        Optional<String> value = switch (key) {
            case "user:name" -> Optional.of(user.name());
            case "user:tenant" -> user.tenant();
            default -> user.claim(key.substring("claim:".length()));
        };
        return optional
                ? value.orElse("")
                : value.orElseThrow(() -> Failure.permanent(
                        Failure.INVALID,
                        "The instruction needs {%1$s}, which the run's user does not have. A claim must be in their token, and listed in mortise.jwt.claims. Write {%1$s?} to allow its absence."
                                .formatted(key)));
    }
}
