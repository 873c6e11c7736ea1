package dev.mortise.core.catalog.types.jackson;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jsonp.JSONPModule;
import jakarta.json.JsonNumber;
import jakarta.json.JsonObject;
import jakarta.json.JsonReader;
import jakarta.json.JsonReaderFactory;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import jakarta.json.spi.JsonProvider;
import java.io.StringReader;
import java.util.Map;

/** Carries JSON between JSON-P, which the API speaks, and Jackson, which the schema libraries speak. */
public final class JacksonTrees {
    /** Looked up once, because each look-up searches the class path. */
    public static final JsonProvider PROVIDER = JsonProvider.provider();

    /** Made along with the provider, since its classes look one up as they initialise. */
    static final Module JSONP = new JSONPModule(PROVIDER);

    public static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    /** Sizes are limited where text comes in. Parsson would stop at 15 million characters. */
    private static final JsonReaderFactory READERS =
            PROVIDER.createReaderFactory(Map.of("org.eclipse.parsson.maxParsingLimit", Integer.MAX_VALUE));

    private JacksonTrees() {}

    public static JsonValue parse(String json) {
        try (JsonReader reader = READERS.createReader(new StringReader(json))) {
            return reader.readValue();
        }
    }

    public static JsonObject toJsonObject(ObjectNode node) {
        return parse(node.toString()).asJsonObject();
    }

    public static JsonNode toNode(JsonValue json) {
        return switch (json.getValueType()) {
            case OBJECT -> {
                ObjectNode object = NODES.objectNode();
                json.asJsonObject().forEach((name, value) -> object.set(name, toNode(value)));
                yield object;
            }
            case ARRAY -> {
                ArrayNode array = NODES.arrayNode();
                json.asJsonArray().forEach(item -> array.add(toNode(item)));
                yield array;
            }
            case STRING -> NODES.textNode(((JsonString) json).getString());
            case NUMBER -> toNode((JsonNumber) json);
            case TRUE -> NODES.booleanNode(true);
            case FALSE -> NODES.booleanNode(false);
            case NULL -> NODES.nullNode();
        };
    }

    private static JsonNode toNode(JsonNumber number) {
        return number.isIntegral()
                ? NODES.numberNode(number.bigIntegerValue())
                : DecimalNode.valueOf(number.bigDecimalValue());
    }
}
