package dev.mortise.models.common.repair.rules;

import static dev.mortise.models.common.json.LenientJson.JSON;

import dev.mortise.models.common.json.LenientJson;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Finds and changes the settings in a request's body, in whichever of its objects a protocol keeps them. */
final class BodyFields {
    private static final Set<String> GROUPS = Set.of(
            "generation_config",
            "thinking_config",
            "inference_config",
            "additional_model_request_fields",
            "output_config",
            "reasoning",
            "text");

    private BodyFields() {}

    static String snakeCase(String field) {
        return field.replaceAll("(?<=[a-z])(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
    }

    /** Each setting and each group of them, by its name. */
    static Map<String, JsonValue> settings(JsonObject body) {
        Map<String, JsonValue> settings = new LinkedHashMap<>(body);
        body.forEach((name, value) -> {
            if (value instanceof JsonObject group && GROUPS.contains(snakeCase(name))) {
                settings.putAll(settings(group));
            }
        });
        return settings;
    }

    static JsonObject without(JsonObject body, String name) {
        return replace(body, name, value -> JsonValue.EMPTY_JSON_OBJECT);
    }

    /** Changes a setting that has this value, and leaves it alone otherwise. */
    static JsonObject replace(JsonObject body, String name, JsonValue old, JsonObject fields) {
        return replace(body, name, field -> old.equals(field.get(name)) ? fields : field);
    }

    /**
     * Replaces a setting, and leaves out a group that this empties.
     *
     * @param change gets an object that holds the setting alone, and gives the fields to put in its place
     */
    static JsonObject replace(JsonObject body, String name, UnaryOperator<JsonObject> change) {
        JsonObjectBuilder copy = JSON.createObjectBuilder();
        body.forEach((field, value) -> {
            if (field.equals(name)) {
                change.apply(field(field, value)).forEach(copy::add);
            } else if (value instanceof JsonObject group && !group.isEmpty() && GROUPS.contains(snakeCase(field))) {
                JsonObject changed = replace(group, name, change);
                if (!changed.isEmpty()) {
                    copy.add(field, changed);
                }
            } else {
                copy.add(field, value);
            }
        });
        return copy.build();
    }

    /** Changes each object in a list, if the parent has that list. */
    static JsonObject each(JsonObject parent, String list, UnaryOperator<JsonObject> change) {
        if (LenientJson.objects(parent, list).isEmpty()) {
            return parent;
        }
        JsonArrayBuilder changed = JSON.createArrayBuilder();
        LenientJson.list(parent, list)
                .forEach(item -> changed.add(item instanceof JsonObject object ? change.apply(object) : item));
        return with(parent, list, changed.build());
    }

    static JsonObject field(String name, JsonValue value) {
        return with(JsonValue.EMPTY_JSON_OBJECT, name, value);
    }

    static JsonObject field(String name, String value) {
        return field(name, JSON.createValue(value));
    }

    static JsonObject with(JsonObject object, String name, JsonValue value) {
        return JSON.createObjectBuilder(object).add(name, value).build();
    }
}
