package dev.mortise.models.common.schema;

import static dev.mortise.models.common.json.LenientJson.JSON;
import static dev.mortise.models.common.json.LenientJson.list;
import static dev.mortise.models.common.json.LenientJson.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.models.common.json.LenientJson;
import jakarta.json.JsonArray;
import jakarta.json.JsonException;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.net.URLDecoder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Copies a JSON Schema into the plain form that all servers accept: no references, no lists of types, no meta keywords.
 * The copy only guides the model. Arguments are checked against the original.
 */
public final class PlainSchema {
    private static final Set<String> DROPPED = Set.of("$defs", "definitions", "allOf", "oneOf", "anyOf");
    private static final Set<String> NESTED =
            Set.of("items", "additionalProperties", "not", "contains", "propertyNames", "if", "then", "else");
    private static final Set<String> NAMED = Set.of("properties", "patternProperties");
    private static final JsonString OBJECT = JSON.createValue("object");
    private static final JsonString NULL = JSON.createValue("null");

    private final JsonObject root;
    private final Set<String> expanding = new HashSet<>(Set.of("#"));
    /** References that each use another twice would otherwise double the copy at every level. */
    private int expansionsLeft = 1000;

    private PlainSchema(JsonObject root) {
        this.root = root;
    }

    public static JsonObject adapt(JsonObject schema) {
        return new PlainSchema(schema).copy(schema);
    }

    /** A tool's schema must be a plain object at its root, so alternatives there pool their properties. */
    public static JsonObject adaptArguments(JsonObject schema) {
        JsonObject copy = adapt(schema);
        JsonObjectBuilder properties = JSON.createObjectBuilder();
        pool(copy, properties);
        return JSON.createObjectBuilder(copy)
                .remove("anyOf")
                .remove("not")
                .remove("enum")
                .add("type", OBJECT)
                .add("properties", properties)
                .build();
    }

    /** Adds each property, with all the forms that it has among the alternatives. */
    private static void pool(JsonObject schema, JsonObjectBuilder properties) {
        Map<String, Set<JsonValue>> forms = new LinkedHashMap<>();
        Deque<JsonObject> open = new ArrayDeque<>(List.of(schema));
        while (!open.isEmpty()) {
            JsonObject next = open.remove();
            object(next, "properties")
                    .forEach((name, form) -> forms.computeIfAbsent(name, key -> new LinkedHashSet<>())
                            .add(form));
            open.addAll(LenientJson.objects(next, "anyOf"));
        }
        forms.forEach((name, all) -> properties.add(
                name,
                all.size() == 1
                        ? all.iterator().next()
                        : JSON.createObjectBuilder()
                                .add("anyOf", JSON.createArrayBuilder(all))
                                .build()));
    }

    private JsonObject copy(JsonValue value) {
        if (!(value instanceof JsonObject schema)) {
            return JsonValue.EMPTY_JSON_OBJECT;
        }
        Map<String, JsonValue> copy = new LinkedHashMap<>();
        if (schema.get("$ref") instanceof JsonString reference) {
            merge(copy, expand(reference.getString()));
        }
        list(schema, "allOf").forEach(part -> merge(copy, copy(part)));
        addAlternatives(
                copy,
                Stream.concat(list(schema, "anyOf").stream(), list(schema, "oneOf").stream())
                        .map(this::copy));
        Map<String, JsonValue> own = new LinkedHashMap<>();
        schema.forEach((keyword, given) -> copyKeyword(own, keyword, given));
        merge(copy, own);
        if (copy.get("type") instanceof JsonString type && type.getString().equals("array")) {
            copy.putIfAbsent("items", JsonValue.EMPTY_JSON_OBJECT);
        }
        return toJson(copy);
    }

    private void copyKeyword(Map<String, JsonValue> copy, String keyword, JsonValue given) {
        if (keyword.equals("type") && given instanceof JsonArray types) {
            addAlternatives(
                    copy,
                    types.stream()
                            .map(type -> copy(
                                    JSON.createObjectBuilder().add("type", type).build())));
        } else if (keyword.equals("const")) {
            copy.put("enum", JSON.createArrayBuilder().add(given).build());
        } else if (keyword.equals("enum") && given instanceof JsonArray values && values.size() > 1) {
            copy.put(
                    keyword,
                    JSON.createArrayBuilder(values.stream()
                                    .filter(value -> !JsonValue.NULL.equals(value))
                                    .toList())
                            .build());
        } else if ((keyword.equals("items") || keyword.equals("prefixItems")) && given instanceof JsonArray tuple) {
            copy.put(
                    "items", copy(JSON.createObjectBuilder().add("anyOf", tuple).build()));
        } else if (NESTED.contains(keyword) && given instanceof JsonObject) {
            copy.put(keyword, copy(given));
        } else if (NAMED.contains(keyword) && given instanceof JsonObject named) {
            JsonObjectBuilder copies = JSON.createObjectBuilder();
            named.forEach((name, schema) -> copies.add(name, copy(schema)));
            copy.put(keyword, copies.build());
        } else if (!keyword.startsWith("$") && !DROPPED.contains(keyword) && !keyword.equals("items")) {
            copy.put(keyword, given);
        }
    }

    /** What a reference points to. One that recurs, or points outside the schema, keeps only its type. */
    private JsonObject expand(String reference) {
        JsonValue target = resolve(reference);
        if (expansionsLeft <= 0 || !expanding.add(reference)) {
            JsonValue type = target instanceof JsonObject schema ? schema.getOrDefault("type", OBJECT) : OBJECT;
            return copy(JSON.createObjectBuilder().add("type", type).build());
        }
        expansionsLeft--;
        JsonObject expanded = copy(target);
        expanding.remove(reference);
        return expanded;
    }

    private JsonValue resolve(String reference) {
        try {
            return reference.startsWith("#")
                    ? JSON.createPointer(decoded(reference)).getValue(root)
                    : JsonValue.TRUE;
        } catch (JsonException | IllegalArgumentException e) {
            return JsonValue.TRUE;
        }
    }

    private static String decoded(String reference) {
        return URLDecoder.decode(reference.substring(1).replace("+", "%2B"), UTF_8);
    }

    private static void addAlternatives(Map<String, JsonValue> copy, Stream<JsonObject> given) {
        List<JsonObject> alternatives = given.filter(schema -> !NULL.equals(schema.get("type")))
                .distinct()
                .toList();
        if (alternatives.size() == 1) {
            merge(copy, alternatives.get(0));
        } else if (!alternatives.isEmpty()) {
            copy.put("anyOf", JSON.createArrayBuilder(alternatives).build());
        }
    }

    private static void merge(Map<String, JsonValue> copy, Map<String, JsonValue> more) {
        more.forEach((keyword, value) -> copy.merge(keyword, value, (earlier, later) -> {
            if (keyword.equals("properties")
                    && earlier instanceof JsonObject first
                    && later instanceof JsonObject second) {
                return JSON.createObjectBuilder(first)
                        .addAll(JSON.createObjectBuilder(second))
                        .build();
            }
            if (keyword.equals("required") && earlier instanceof JsonArray first && later instanceof JsonArray second) {
                return JSON.createArrayBuilder(Stream.concat(first.stream(), second.stream())
                                .distinct()
                                .toList())
                        .build();
            }
            return later;
        }));
    }

    private static JsonObject toJson(Map<String, JsonValue> keywords) {
        JsonObjectBuilder schema = JSON.createObjectBuilder();
        keywords.forEach(schema::add);
        return schema.build();
    }
}
