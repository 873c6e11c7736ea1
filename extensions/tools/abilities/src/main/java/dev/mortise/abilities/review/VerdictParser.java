package dev.mortise.abilities.review;

import dev.mortise.abilities.common.JsonSpan;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads a checker's reply. Whatever is not a clear pass is a failure. */
final class VerdictParser {
    private static final Pattern PASS =
            Pattern.compile("[^\\p{L}{]*+(?:PASS(?:ED)?|通过)\\h*+(?:$|[^\\p{L}\\h?？/])", Pattern.CASE_INSENSITIVE);

    /** As in "Passed: no", or in a form with a box for each word. */
    private static final Pattern DENIED = Pattern.compile(
            "(?i:^\\P{L}*+(?:PASS(?:ED)?|通过)[\\h*_`\"']*+[:：=–—-][\\h*_`\"']*+(?:(?:false|no|nope|n|0|not|never|failed|fail)[\\h*_`\"']*+(?:$|[^\\p{L}\\h])|not\\h|[否不未❌✗✘]))|\\bFAIL(?:ED)?\\b");

    private static final Pattern FAIL =
            Pattern.compile("^\\P{L}*+(?:FAIL(?:ED)?\\b|不通过)[\\s*:：.。-]*", Pattern.CASE_INSENSITIVE);

    private VerdictParser() {}

    static List<String> faultsIn(String verdict) {
        if (asJson(verdict)
                .orElseGet(() -> PASS.matcher(verdict).lookingAt()
                        && !DENIED.matcher(verdict).find())) {
            return List.of();
        }
        String reasons = FAIL.matcher(verdict).replaceFirst("").strip();
        return List.of(reasons.isEmpty() ? "The checker gave no reason. Go over the request again." : reasons);
    }

    /** A checker with a structured output says it in a member {@code pass} or {@code passed}. */
    private static Optional<Boolean> asJson(String verdict) {
        return JsonSpan.in(verdict).stream()
                .findFirst()
                .filter(span -> verdict.substring(0, span.start()).matches("\\s*+(?:```\\w*+\\s*+)?"))
                .map(JsonSpan::value)
                .filter(JsonObject.class::isInstance)
                .map(JsonValue::asJsonObject)
                .flatMap(members -> members.entrySet().stream()
                        .filter(member -> member.getKey().matches("(?i)pass(ed)?"))
                        .map(member -> member.getValue().getValueType() == JsonValue.ValueType.TRUE)
                        .reduce(Boolean::logicalAnd));
    }
}
