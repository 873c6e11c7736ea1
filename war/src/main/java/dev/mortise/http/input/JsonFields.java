package dev.mortise.http.input;

import dev.mortise.http.problem.HttpProblem;
import jakarta.json.JsonArray;
import jakarta.json.JsonNumber;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A JSON object of a request. An optional field that is null counts as absent. */
public final class JsonFields {
    private final JsonObject object;
    private final String prefix;

    private JsonFields(JsonObject object, String prefix) {
        this.object = object;
        this.prefix = prefix;
    }

    public static JsonFields ofBody(JsonValue body) {
        if (body instanceof JsonObject object) {
            return new JsonFields(object, "");
        }
        throw HttpProblem.invalid("The body must be a JSON object, not " + kind(body) + ".");
    }

    static JsonFields ofElement(String path, JsonValue element) {
        if (element instanceof JsonObject object) {
            return new JsonFields(object, path + ".");
        }
        throw mistyped(path, "an object", element);
    }

    public JsonFields only(String... names) {
        AllowedValues.requireKnown(
                prefix.isEmpty() ? "field" : prefix.substring(0, prefix.length() - 1) + " field",
                object.keySet(),
                List.of(names));
        return this;
    }

    /** Any JSON value, null included. */
    public JsonValue value(String name) {
        return Optional.ofNullable(object.get(name)).orElseThrow(() -> missing(name));
    }

    public long wholeNumber(String name) {
        JsonNumber number = optional(name, JsonNumber.class, "a whole number").orElseThrow(() -> missing(name));
        try {
            return number.longValueExact();
        } catch (ArithmeticException e) {
            throw invalid(name, "must be a whole number that fits in 64 bits");
        }
    }

    public String text(String name) {
        return optionalText(name).orElseThrow(() -> missing(name));
    }

    public Optional<String> optionalText(String name) {
        return optional(name, JsonString.class, "a string").map(JsonString::getString);
    }

    public Optional<JsonObject> optionalObject(String name) {
        return optional(name, JsonObject.class, "an object");
    }

    public Optional<Boolean> optionalFlag(String name) {
        Optional<JsonValue> value = optional(name, JsonValue.class, "");
        if (value.isPresent() && !List.of(JsonValue.TRUE, JsonValue.FALSE).contains(value.get())) {
            throw mistyped(prefix + name, "true or false", value.get());
        }
        return value.map(JsonValue.TRUE::equals);
    }

    public Optional<Double> optionalNumber(String name, double least, double most) {
        Optional<Double> number = optional(name, JsonNumber.class, "a number").map(JsonNumber::doubleValue);
        if (number.filter(given -> given < least || given > most).isPresent()) {
            throw invalid(
                    name,
                    "must be from "
                            + BigDecimal.valueOf(least).stripTrailingZeros().toPlainString() + " to "
                            + BigDecimal.valueOf(most).stripTrailingZeros().toPlainString());
        }
        return number;
    }

    /** The object in a field; an empty one if the field is absent. */
    public JsonFields in(String name) {
        return ofElement(prefix + name, optionalObject(name).orElse(JsonValue.EMPTY_JSON_OBJECT));
    }

    /** The objects of a list; none if the field is absent. */
    public List<JsonFields> each(String name) {
        List<JsonValue> items = optional(name, JsonArray.class, "a list").orElse(JsonValue.EMPTY_JSON_ARRAY);
        return IntStream.range(0, items.size())
                .mapToObj(i -> ofElement(prefix + name + "[" + i + "]", items.get(i)))
                .toList();
    }

    /** The strings of a list; none if the field is absent. */
    public List<String> texts(String name, int most) {
        List<JsonValue> items = optional(name, JsonArray.class, "a list").orElse(JsonValue.EMPTY_JSON_ARRAY);
        if (items.size() > most || !items.stream().allMatch(JsonString.class::isInstance)) {
            throw invalid(name, "must be a list of up to " + most + " strings");
        }
        return items.stream().map(item -> ((JsonString) item).getString()).toList();
    }

    /** Whether the field is there, and is not null. */
    public boolean has(String name) {
        return optional(name, JsonValue.class, "").isPresent();
    }

    public JsonObject json() {
        return object;
    }

    public HttpProblem invalid(String name, String rule) {
        return HttpProblem.invalid("The field '" + prefix + name + "' " + rule + ".");
    }

    static HttpProblem mistyped(String path, String expected, JsonValue actual) {
        return HttpProblem.invalid("The field '" + path + "' must be " + expected + ", not " + kind(actual) + ".");
    }

    private <T extends JsonValue> Optional<T> optional(String name, Class<T> type, String expected) {
        JsonValue value = object.getOrDefault(name, JsonValue.NULL);
        if (value.getValueType() == JsonValue.ValueType.NULL) {
            return Optional.empty();
        }
        if (type.isInstance(value)) {
            return Optional.of(type.cast(value));
        }
        throw mistyped(prefix + name, expected, value);
    }

    private HttpProblem missing(String name) {
        return invalid(name, "is missing");
    }

    private static String kind(JsonValue value) {
        return switch (value.getValueType()) {
            case OBJECT -> "an object";
            case ARRAY -> "a list";
            case STRING -> "a string";
            case NUMBER -> "a number";
            case TRUE, FALSE, NULL -> value.toString();
        };
    }
}
