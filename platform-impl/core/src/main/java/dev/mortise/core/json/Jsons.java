package dev.mortise.core.json;

import jakarta.json.JsonArray;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonBuilderFactory;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import jakarta.json.spi.JsonProvider;
import java.util.Map;
import java.util.stream.Stream;

/** Makes JSON values with one provider, because {@code Json}'s own methods look it up on every call. */
public final class Jsons {
    public static final JsonProvider PROVIDER = JsonProvider.provider();

    private static final JsonBuilderFactory BUILDERS = PROVIDER.createBuilderFactory(Map.of());

    private Jsons() {}

    public static JsonObjectBuilder object() {
        return BUILDERS.createObjectBuilder();
    }

    public static JsonArrayBuilder array() {
        return BUILDERS.createArrayBuilder();
    }

    public static JsonArray array(Stream<? extends JsonValue> items) {
        JsonArrayBuilder array = array();
        items.forEachOrdered(array::add);
        return array.build();
    }

    /** A string as it is, and any other value as JSON. */
    public static String asText(JsonValue value) {
        return value instanceof JsonString text ? text.getString() : value.toString();
    }

    public static JsonString text(String text) {
        return PROVIDER.createValue(text);
    }
}
