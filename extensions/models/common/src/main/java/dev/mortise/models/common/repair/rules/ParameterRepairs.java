package dev.mortise.models.common.repair.rules;

import static dev.mortise.models.common.json.LenientJson.JSON;
import static dev.mortise.models.common.repair.rules.BodyFields.field;

import jakarta.json.JsonNumber;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Repairs optional parameters that a model does not take, and a limit on its output that it cannot reach. */
final class ParameterRepairs {
    /** Only these may be left out. An unknown one may be a guardrail, or a rule on what the service keeps. */
    private static final Set<String> OPTIONAL = Set.of(
            "temperature",
            "top_p",
            "top_k",
            "min_p",
            "seed",
            "frequency_penalty",
            "presence_penalty",
            "repetition_penalty",
            "logprobs",
            "top_logprobs",
            "verbosity",
            "parallel_tool_calls",
            "stream_options",
            "prompt_cache_key",
            "prompt_cache_retention",
            "include");

    private static final Map<String, String> OTHER_NAME =
            Map.of("max_tokens", "max_completion_tokens", "max_completion_tokens", "max_tokens");
    private static final String OUT_OF_RANGE =
            "range|between|above|below|greater|less than|at most|at least|too (large|high|big)|exceed|maximum|[<>]";
    /** A number of four digits or more that is no part of a name. */
    private static final Pattern LIMIT = Pattern.compile("(?<![\\w.-])(\\d{4,9})(?![\\w-])( \\(exclusive)?");

    private ParameterRepairs() {}

    static Stream<Repair> repairs(RejectedRequest rejected) {
        Map<String, JsonValue> settings = BodyFields.settings(rejected.body());
        List<String> named = settings.keySet().stream()
                .filter(name -> OPTIONAL.contains(BodyFields.snakeCase(name)))
                .filter(name ->
                        rejected.names(name) || (name.equals("stream_options") && rejected.names("include_usage")))
                .sorted(Comparator.reverseOrder())
                .toList();
        Stream<Repair> limits = settings.entrySet().stream()
                .filter(setting -> BodyFields.snakeCase(setting.getKey()).matches("max_(\\w+_)?tokens"))
                .flatMap(limit -> forLimit(rejected, limit.getKey(), limit.getValue()));
        return Stream.concat(named.isEmpty() ? Stream.empty() : forOptional(rejected, named, settings), limits);
    }

    private static Stream<Repair> forOptional(
            RejectedRequest rejected, List<String> named, Map<String, JsonValue> sent) {
        if (named.size() == 2 && rejected.mentions("both|only one|together")) {
            return Stream.of(withoutBeside(named.get(0), named.get(1)));
        }
        if (rejected.mentions(OUT_OF_RANGE)) {
            // Another agent's value may be within the range.
            return named.stream().map(name -> withoutValue(name, sent.getOrDefault(name, JsonValue.NULL)));
        }
        return Stream.concat(named.stream().map(List::of), Stream.of(named)).map(ParameterRepairs::without);
    }

    static Repair without(List<String> names) {
        return new Repair("without " + String.join(" and ", names))
                .editing(body -> names.stream().reduce(body, BodyFields::without, (first, second) -> second));
    }

    private static Repair withoutBeside(String name, String kept) {
        return new Repair("without " + name + " where " + kept + " is set")
                .editing(body -> BodyFields.settings(body).containsKey(kept) ? BodyFields.without(body, name) : body);
    }

    private static Repair withoutValue(String name, JsonValue value) {
        return new Repair("without a " + name + " that it does not take")
                .about(value)
                .editing(body -> BodyFields.replace(body, name, value, JsonValue.EMPTY_JSON_OBJECT));
    }

    private static Stream<Repair> forLimit(RejectedRequest rejected, String name, JsonValue sent) {
        if (!rejected.mentions("max(imum)?.?(output|completion|new)?.?tokens|(output|completion) tokens")
                || rejected.mentions("budget")) {
            return Stream.empty();
        }
        Stream<Repair> lowered = LIMIT
                .matcher(rejected.words())
                .results()
                .map(number -> Integer.parseInt(number.group(1)) - (number.group(2) == null ? 0 : 1))
                .filter(limit -> rejected.mentions(OUT_OF_RANGE) && isAbove(sent, limit))
                .max(Comparator.naturalOrder())
                .map(limit -> atMost(name, limit))
                .stream();
        Stream<Repair> renamed = Stream.ofNullable(OTHER_NAME.get(name))
                .filter(other -> rejected.mentions(RejectedRequest.UNSUPPORTED + "|instead"))
                .map(other -> new Repair("with " + other + " in place of " + name)
                        .editing(body -> BodyFields.replace(body, name, old -> field(other, valueIn(old)))));
        return Stream.concat(lowered, renamed);
    }

    private static Repair atMost(String name, int limit) {
        return new Repair("with a " + name + " of at most " + limit)
                .editing(body -> BodyFields.replace(
                        body, name, old -> isAbove(valueIn(old), limit) ? field(name, JSON.createValue(limit)) : old));
    }

    private static boolean isAbove(JsonValue value, int limit) {
        return value instanceof JsonNumber number && number.longValue() > limit;
    }

    private static JsonValue valueIn(JsonObject field) {
        return field.values().iterator().next();
    }
}
