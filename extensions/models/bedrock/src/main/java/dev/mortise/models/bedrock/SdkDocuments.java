package dev.mortise.models.bedrock;

import static dev.mortise.models.common.json.LenientJson.JSON;

import jakarta.json.JsonArray;
import jakarta.json.JsonNumber;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.util.LinkedHashMap;
import java.util.Map;
import software.amazon.awssdk.core.document.Document;

/** Turns JSON into the SDK's documents and back, with every digit. */
final class SdkDocuments {
    private SdkDocuments() {}

    static Document of(JsonValue value) {
        if (value instanceof JsonObject object) {
            Map<String, Document> fields = new LinkedHashMap<>();
            object.forEach((name, field) -> fields.put(name, of(field)));
            return Document.fromMap(fields);
        } else if (value instanceof JsonArray items) {
            return Document.fromList(items.stream().map(SdkDocuments::of).toList());
        } else if (value instanceof JsonString text) {
            return Document.fromString(text.getString());
        } else if (value instanceof JsonNumber number) {
            return Document.fromNumber(number.toString());
        }
        return JsonValue.NULL.equals(value) ? Document.fromNull() : Document.fromBoolean(JsonValue.TRUE.equals(value));
    }

    static JsonValue toJson(Document document) {
        if (document.isMap()) {
            JsonObjectBuilder object = JSON.createObjectBuilder();
            document.asMap().forEach((name, field) -> object.add(name, toJson(field)));
            return object.build();
        } else if (document.isList()) {
            return JSON.createArrayBuilder(
                            document.asList().stream().map(SdkDocuments::toJson).toList())
                    .build();
        } else if (document.isString()) {
            return JSON.createValue(document.asString());
        } else if (document.isNumber()) {
            return JSON.createValue(document.asNumber().bigDecimalValue());
        } else if (document.isBoolean()) {
            return document.asBoolean() ? JsonValue.TRUE : JsonValue.FALSE;
        }
        return JsonValue.NULL;
    }
}
