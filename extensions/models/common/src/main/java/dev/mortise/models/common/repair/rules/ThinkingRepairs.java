package dev.mortise.models.common.repair.rules;

import static dev.mortise.models.common.json.LenientJson.JSON;
import static dev.mortise.models.common.repair.rules.BodyFields.field;

import dev.mortise.models.common.json.LenientJson;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Replaces a thinking setting that a model does not take by the nearest one that it does, or else leaves it out. */
final class ThinkingRepairs {
    /** Each setting, with the words of a complaint about it. */
    private static final Map<String, String> TOPICS = Map.of(
            "thinking", "think|budget",
            "thinkingBudget", "think|budget|invalid argument",
            "thinkingLevel", "think",
            "thinkingConfig", "think",
            "enable_thinking", "think",
            "reasoning_effort", "think|reasoning|effort",
            "effort", "reasoning|effort",
            "reasoning", "reasoning");

    private static final Map<String, List<String>> NEAREST_LEVELS = Map.of(
            "none", List.of("minimal", "low"),
            "minimal", List.of("low"),
            "medium", List.of("high"),
            "xhigh", List.of("high"),
            "max", List.of("xhigh", "high"));
    private static final Map<String, String> NEAREST_TYPES = Map.of("disabled", "between_tools", "enabled", "adaptive");
    private static final String NO_SUCH_SETTING =
            "(unsupported|unknown|unrecognized) (\\w+ )?(parameter|field|name|argument)"
                    + "|extra(neous| inputs|_forbidden)|not support (the )?(parameter|thinking|reasoning|effort parameter)";

    private ThinkingRepairs() {}

    static Stream<Repair> repairs(RejectedRequest rejected) {
        List<Map.Entry<String, JsonValue>> blamed = BodyFields.settings(rejected.body()).entrySet().stream()
                .filter(setting -> TOPICS.containsKey(setting.getKey()))
                .filter(setting -> rejected.mentions(TOPICS.getOrDefault(setting.getKey(), "")))
                .toList();
        Stream<Repair> removals = blamed.stream().map(setting -> ParameterRepairs.without(List.of(setting.getKey())));
        if (rejected.mentions("max_?tokens|thinking.? block|redacted_thinking")) {
            // The setting is fine, but not with this agent's limit, or in the midst of another model's turn.
            return removals.map(repair -> repair.keptFor(Repair.Scope.CALL));
        }
        if (rejected.mentions("(function )?tools with reasoning")) {
            return Stream.of(besideTools(
                    "with a reasoning_effort of none",
                    body -> BodyFields.with(body, "reasoning_effort", JSON.createValue("none"))));
        }
        return Stream.concat(
                blamed.stream()
                        .filter(setting -> !rejected.mentions(NO_SUCH_SETTING))
                        .flatMap(setting -> nearest(setting.getKey(), setting.getValue())
                                .map(fields -> replacing(setting.getKey(), setting.getValue(), fields))),
                removals);
    }

    private static Stream<JsonObject> nearest(String name, JsonValue sent) {
        if (name.equals("thinkingBudget")) {
            return sent.toString().equals("0")
                    ? Stream.of(field("thinkingLevel", "MINIMAL"), field("thinkingLevel", "LOW"))
                    : Stream.empty();
        } else if (sent instanceof JsonString given) {
            String level = given.getString().toLowerCase(Locale.ROOT);
            return NEAREST_LEVELS.getOrDefault(level, List.of()).stream()
                    .map(next -> field(name, level.equals(given.getString()) ? next : next.toUpperCase(Locale.ROOT)));
        } else if (sent instanceof JsonObject thinking) {
            return Stream.ofNullable(NEAREST_TYPES.get(LenientJson.text(thinking, "type")))
                    .map(type -> field(name, field("type", type)));
        }
        return Stream.empty();
    }

    private static Repair replacing(String name, JsonValue sent, JsonObject fields) {
        return new Repair("with " + fields + " in place of " + field(name, sent))
                .editing(body -> BodyFields.replace(body, name, sent, fields));
    }

    private static Repair besideTools(String description, UnaryOperator<JsonObject> edit) {
        return new Repair(description + " where it has tools")
                .editing(body -> body.containsKey("tools") ? edit.apply(body) : body);
    }
}
