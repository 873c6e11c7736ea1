package dev.mortise.core.store.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.mortise.core.json.Jsons;
import jakarta.json.JsonArray;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.io.IOException;

/** JSON-P's values for Jackson, whose own module for them rounds long numbers. */
final class JsonValueModule extends SimpleModule {
    private static final long serialVersionUID = 1;

    JsonValueModule() {
        addSerializer(JsonValue.class, new JsonSerializer<>() {
            @Override
            public void serialize(JsonValue value, JsonGenerator out, SerializerProvider serializers)
                    throws IOException {
                write(value, out);
            }
        });
        addDeserializer(JsonValue.class, new JsonDeserializer<>() {
            @Override
            public JsonValue deserialize(JsonParser in, DeserializationContext context) throws IOException {
                return read(in);
            }

            @Override
            public JsonValue getNullValue(DeserializationContext context) {
                return JsonValue.NULL;
            }
        });
        addDeserializer(JsonObject.class, new JsonDeserializer<>() {
            @Override
            public JsonObject deserialize(JsonParser in, DeserializationContext context) throws IOException {
                return read(in).asJsonObject();
            }
        });
    }

    static void write(JsonValue value, JsonGenerator out) throws IOException {
        if (value instanceof JsonObject object) {
            out.writeStartObject();
            for (var field : object.entrySet()) {
                out.writeFieldName(wellFormed(field.getKey()));
                write(field.getValue(), out);
            }
            out.writeEndObject();
        } else if (value instanceof JsonArray array) {
            out.writeStartArray();
            for (JsonValue item : array) {
                write(item, out);
            }
            out.writeEndArray();
        } else if (value instanceof JsonString text) {
            out.writeString(text.getString());
        } else {
            out.writeRawValue(value.toString());
        }
    }

    static JsonValue read(JsonParser in) throws IOException {
        return switch (in.currentToken()) {
            case START_OBJECT -> {
                JsonObjectBuilder object = Jsons.object();
                while (in.nextToken() != JsonToken.END_OBJECT) {
                    String name = in.currentName();
                    in.nextToken();
                    object.add(name, read(in));
                }
                yield object.build();
            }
            case START_ARRAY -> {
                JsonArrayBuilder array = Jsons.array();
                while (in.nextToken() != JsonToken.END_ARRAY) {
                    array.add(read(in));
                }
                yield array.build();
            }
            case VALUE_STRING -> Jsons.text(in.getText());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> Jsons.PROVIDER.createValue(in.getDecimalValue());
            case VALUE_TRUE -> JsonValue.TRUE;
            case VALUE_FALSE -> JsonValue.FALSE;
            default -> JsonValue.NULL;
        };
    }

    /** Jackson would write half a surrogate pair in a name, and then refuse to read it. */
    private static String wellFormed(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (Character.isSurrogate(name.charAt(i))) {
                return new String(name.getBytes(UTF_8), UTF_8);
            }
        }
        return name;
    }
}
