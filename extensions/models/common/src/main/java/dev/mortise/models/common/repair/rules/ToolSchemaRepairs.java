package dev.mortise.models.common.repair.rules;

import static dev.mortise.models.common.json.LenientJson.JSON;

import dev.mortise.api.ModelRequest;
import dev.mortise.models.common.schema.PlainSchema;
import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Leaves the keywords that a server refuses out of tools' schemas. Arguments are still checked against the originals. */
final class ToolSchemaRepairs {
    private static final Set<String> NESTED = Set.of("items", "additionalProperties", "anyOf");
    private static final List<String> DISPENSABLE = List.of(
            "additionalProperties",
            "patternProperties",
            "propertyNames",
            "exclusiveMinimum",
            "exclusiveMaximum",
            "minimum",
            "maximum",
            "multipleOf",
            "minLength",
            "maxLength",
            "minItems",
            "maxItems",
            "uniqueItems",
            "pattern",
            "format",
            "default",
            "examples",
            "title");

    private ToolSchemaRepairs() {}

    static Stream<Repair> repairs(RejectedRequest rejected) {
        Stream.Builder<Repair> repairs = Stream.builder();
        if (rejected.mentions("propert|(parameter|argument|field).?(key|name)|\\bkeys?\\b|pattern")) {
            repairs.add(PropertyNameRepairs.PLAIN);
        }
        List<String> named = DISPENSABLE.stream().filter(rejected::names).toList();
        if (!named.isEmpty() && rejected.mentions("tool|function")) {
            repairs.add(new Repair("without " + String.join(" and ", named) + " in the schemas of tools")
                    .rewriting(request -> withEachSchema(request, schema -> without(schema, named))));
        }
        return repairs.build();
    }

    /** Changes each tool's schema and each one inside it, innermost first. */
    static ModelRequest withEachSchema(ModelRequest request, UnaryOperator<JsonObject> change) {
        return request.toBuilder()
                .tools(request.tools().stream()
                        .map(tool -> {
                            JsonObject plain = PlainSchema.adaptArguments(tool.schema());
                            JsonObject changed = walk(plain, change).asJsonObject();
                            return changed.equals(plain)
                                    ? tool
                                    : tool.toBuilder().schema(changed).build();
                        })
                        .toList())
                .build();
    }

    private static JsonValue walk(JsonValue value, UnaryOperator<JsonObject> change) {
        if (value instanceof JsonArray alternatives) {
            return JSON.createArrayBuilder(alternatives.stream()
                            .map(item -> walk(item, change))
                            .toList())
                    .build();
        }
        if (!(value instanceof JsonObject schema)) {
            return value;
        }
        JsonObjectBuilder copy = JSON.createObjectBuilder();
        schema.forEach((keyword, given) -> {
            if (keyword.equals("properties") && given instanceof JsonObject properties) {
                JsonObjectBuilder copies = JSON.createObjectBuilder();
                properties.forEach((name, property) -> copies.add(name, walk(property, change)));
                copy.add(keyword, copies);
            } else {
                copy.add(keyword, NESTED.contains(keyword) ? walk(given, change) : given);
            }
        });
        return change.apply(copy.build());
    }

    private static JsonObject without(JsonObject schema, List<String> keywords) {
        JsonObjectBuilder copy = JSON.createObjectBuilder(schema);
        keywords.forEach(copy::remove);
        return copy.build();
    }
}
