package dev.mortise.models.common.repair.rules;

import static dev.mortise.models.common.json.LenientJson.JSON;
import static dev.mortise.models.common.json.LenientJson.list;
import static dev.mortise.models.common.json.LenientJson.object;
import static dev.mortise.models.common.json.LenientJson.text;

import dev.mortise.api.Message;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.ToolCall;
import dev.mortise.models.common.message.HistoryNormalizer;
import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Offers a property such as {@code $filter} under a plain name, and gives the tool its own name back. */
final class PropertyNameRepairs {
    static final Repair PLAIN = new Repair("with plain names for the properties of tools")
            .rewriting(PropertyNameRepairs::rewrite)
            .restoring(PropertyNameRepairs::restore);

    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_]\\w{0,63}");
    private static final int STEM_LENGTH = 50;

    private PropertyNameRepairs() {}

    private static ModelRequest rewrite(ModelRequest request) {
        Map<String, String> originals = originalsIn(request);
        UnaryOperator<String> rename = name -> originals.containsValue(name) ? plain(name) : name;
        return ToolSchemaRepairs.withEachSchema(request, PropertyNameRepairs::renameIn).toBuilder()
                .messages(request.messages().stream()
                        .map(message -> renameIn(message, rename))
                        .toList())
                .build();
    }

    private static ModelResponse restore(ModelResponse response, ModelRequest request) {
        Map<String, String> originals = originalsIn(request);
        return response.toBuilder()
                .message(renameIn(response.message(), name -> originals.getOrDefault(name, name)))
                .build();
    }

    /** Each name that is not plain, by its substitute. */
    private static Map<String, String> originalsIn(ModelRequest request) {
        Map<String, String> originals = new HashMap<>();
        ToolSchemaRepairs.withEachSchema(request, schema -> {
            object(schema, "properties").keySet().stream()
                    .filter(name -> !plain(name).equals(name))
                    .forEach(name -> originals.put(plain(name), name));
            return schema;
        });
        return originals;
    }

    /** A digest keeps a substitute apart from every other name. */
    private static String plain(String name) {
        if (PLAIN_NAME.matcher(name).matches()) {
            return name;
        }
        String stem = name.replaceAll("\\W+", "_").replaceAll("^[_\\d]+|_$", "");
        return stem.substring(0, Math.min(stem.length(), STEM_LENGTH)) + "_"
                + HistoryNormalizer.stableIdFor(name).substring(0, 6);
    }

    private static JsonObject renameIn(JsonObject schema) {
        JsonObjectBuilder copy = JSON.createObjectBuilder(schema);
        if (schema.get("properties") instanceof JsonObject properties) {
            JsonObjectBuilder renamed = JSON.createObjectBuilder();
            properties.forEach((name, property) -> renamed.add(
                    plain(name), plain(name).equals(name) ? property : described(object(properties, name), name)));
            copy.add("properties", renamed);
        }
        if (schema.get("required") instanceof JsonArray) {
            copy.add(
                    "required",
                    JSON.createArrayBuilder(list(schema, "required").stream()
                            .map(name -> name instanceof JsonString given
                                    ? JSON.createValue(plain(given.getString()))
                                    : name)
                            .toList()));
        }
        return copy.build();
    }

    private static JsonObject described(JsonObject property, String name) {
        String description = "Stands for '" + name + "'. " + text(property, "description");
        return BodyFields.with(property, "description", JSON.createValue(description.strip()));
    }

    private static Message renameIn(Message message, UnaryOperator<String> rename) {
        return message.withParts(message.parts().stream()
                .map(part -> part instanceof ToolCall call
                                && call.malformedArguments().isEmpty()
                        ? call.withArguments(
                                renameKeys(call.arguments(), rename).asJsonObject())
                        : part)
                .toList());
    }

    private static JsonValue renameKeys(JsonValue value, UnaryOperator<String> rename) {
        if (value instanceof JsonObject object) {
            JsonObjectBuilder copy = JSON.createObjectBuilder();
            object.forEach((name, field) -> copy.add(rename.apply(name), renameKeys(field, rename)));
            return copy.build();
        }
        return value instanceof JsonArray items
                ? JSON.createArrayBuilder(items.stream()
                                .map(item -> renameKeys(item, rename))
                                .toList())
                        .build()
                : value;
    }
}
