package dev.mortise.models.demo;

import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolSpec;
import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import jakarta.json.spi.JsonProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Fills a tool's arguments from a message, by the names and types in its schema. */
final class ArgumentFiller {
    private static final JsonProvider JSON = JsonProvider.provider();
    private static final Pattern FREE_TEXT =
            Pattern.compile("(?i).*(text|query|question|message|input|prompt|content|expression)");
    private static final Pattern CODED = Pattern.compile("(?i).*(id|code|number|order|date|time|email)");
    private static final int MAX_CALLS = 8;

    private final ToolSpec tool;
    private final String input;
    private final CandidateValues candidates;
    private final List<String> missing = new ArrayList<>();
    private final JsonObject values;
    private boolean guessed;

    ArgumentFiller(ToolSpec tool, String input) {
        this.tool = tool;
        this.input = input;
        String names = String.join(" ", properties(tool.schema()).keySet());
        candidates = new CandidateValues(input, Keywords.in(tool.name() + " " + tool.description() + " " + names));
        values = fill(tool.schema());
    }

    static JsonObject properties(JsonObject schema) {
        return schema.get("properties") instanceof JsonObject properties ? properties : JsonValue.EMPTY_JSON_OBJECT;
    }

    /** The required arguments for which the message holds nothing. */
    List<String> missing() {
        return missing;
    }

    /** Whether there are arguments, and each stood out in the message. */
    boolean areEvident() {
        return missing.isEmpty() && !values.isEmpty() && !guessed;
    }

    /** One call or, for a harmless tool of one text, a call for each that the message lists. */
    List<ToolCall> calls() {
        List<ToolCall> calls = new ArrayList<>(List.of(ToolCall.of(tool.name(), values)));
        if (tool.idempotent() && values.size() == 1 && !guessed && input.matches("(?s).*(\\band\\b|和).*")) {
            values.forEach((name, first) -> Stream.generate(() -> candidates.nextEvident(false))
                    .takeWhile(Optional::isPresent)
                    .limit(MAX_CALLS - 1)
                    .map(text -> JSON.createValue(text.orElseThrow()))
                    .filter(text -> first instanceof JsonString && !text.equals(first))
                    .forEach(text -> calls.add(ToolCall.of(
                            tool.name(),
                            JSON.createObjectBuilder().add(name, text).build()))));
        }
        return calls;
    }

    private JsonObject fill(JsonObject schema) {
        JsonArray required = schema.get("required") instanceof JsonArray names ? names : JsonValue.EMPTY_JSON_ARRAY;
        JsonObjectBuilder filled = JSON.createObjectBuilder();
        for (String name : properties(schema).keySet()) {
            if (stated(name, JsonValue.EMPTY_JSON_OBJECT).orElse(null) instanceof JsonString text) {
                candidates.withhold(text.getString());
            }
        }
        properties(schema).forEach((name, given) -> {
            JsonObject property = given instanceof JsonObject object ? object : JsonValue.EMPTY_JSON_OBJECT;
            boolean needed = required.contains(JSON.createValue(name));
            Optional<JsonValue> value = stated(name, property).or(() -> mentioned(property));
            if (value.isEmpty() && needed && !property.containsKey("enum")) {
                value = find(name, property);
            }
            if (value.isPresent()) {
                filled.add(name, value.get());
            } else if (needed) {
                missing.add(name);
            }
        });
        return filled.build();
    }

    /** A value that is given as {@code name: value} or {@code name=value}. */
    private Optional<JsonValue> stated(String name, JsonObject schema) {
        Matcher stated = Pattern.compile(
                        "(?i)(?<!\\w)" + Pattern.quote(name) + "\\s*[:=：]\\s*(?:\"([^\"]*)\"|([^,;，；\\n]+))")
                .matcher(input);
        if (!stated.find()) {
            return Optional.empty();
        }
        String text = stated.group(1) != null
                ? stated.group(1)
                : stated.group(2).replaceFirst("\\s+\\w+\\s*[:=].*|[.?!。？\\s]+$", "");
        return switch (typeOf(schema)) {
            case "integer", "number" ->
                new CandidateValues(text, Set.of()).nextNumber().map(JSON::createValue);
            case "boolean" -> Optional.of(text.matches("(?i)true|yes|是") ? JsonValue.TRUE : JsonValue.FALSE);
            case "string" -> schema.containsKey("enum") ? Optional.empty() : Optional.of(JSON.createValue(text));
            default -> Optional.empty();
        };
    }

    /** The first of an enum's values that the message mentions. */
    private Optional<JsonValue> mentioned(JsonObject schema) {
        Set<String> said = Keywords.in(input);
        return (schema.get("enum") instanceof JsonArray allowed ? allowed : List.<JsonValue>of())
                .stream()
                        .filter(value -> !Keywords.in(value.toString()).isEmpty()
                                && said.containsAll(Keywords.in(value.toString())))
                        .findFirst();
    }

    private Optional<JsonValue> find(String name, JsonObject schema) {
        return switch (typeOf(schema)) {
            case "integer", "number" -> candidates.nextNumber().map(JSON::createValue);
            case "boolean" ->
                Optional.of(Keywords.in(input).containsAll(Keywords.in(name)) ? JsonValue.TRUE : JsonValue.FALSE);
            case "object" -> Optional.of(fill(schema));
            case "array" -> items(schema.get("items") instanceof JsonObject items ? typeOf(items) : "string");
            default -> text(name).map(JSON::createValue);
        };
    }

    private Optional<JsonValue> items(String type) {
        Supplier<Optional<JsonValue>> next = type.equals("string")
                ? () -> candidates.nextEvident(false).map(JSON::createValue)
                : () -> candidates.nextNumber().map(JSON::createValue);
        List<JsonValue> items = Stream.generate(next)
                .takeWhile(Optional::isPresent)
                .flatMap(Optional::stream)
                .toList();
        return items.isEmpty()
                ? Optional.empty()
                : Optional.of(JSON.createArrayBuilder(items).build());
    }

    private Optional<String> text(String name) {
        boolean free = FREE_TEXT.matcher(name).matches();
        boolean coded = CODED.matcher(name).matches();
        Optional<String> evident = free ? candidates.nextQuoted() : candidates.nextEvident(coded);
        if (evident.isPresent() || coded) {
            return evident;
        }
        guessed = true;
        return free ? Optional.of(input) : candidates.lastPhrase();
    }

    private static String typeOf(JsonObject schema) {
        return schema.get("type") instanceof JsonArray types
                ? types.getString(0, "string")
                : schema.getString("type", "string");
    }
}
