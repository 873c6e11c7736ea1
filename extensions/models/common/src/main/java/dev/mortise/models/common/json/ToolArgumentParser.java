package dev.mortise.models.common.json;

import dev.mortise.api.ToolCall;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.util.Optional;

/** Reads the arguments of a tool call, however a model has wrapped them. */
public final class ToolArgumentParser {
    private static final int MAX_ENCODINGS = 3;

    private ToolArgumentParser() {}

    /** The call, which is malformed unless the text holds an object or nothing. */
    public static ToolCall toCall(String tool, String text) {
        return parse(text, MAX_ENCODINGS)
                .map(object -> ToolCall.of(tool, object))
                .orElseGet(() -> ToolCall.malformed(tool, text));
    }

    private static Optional<JsonObject> parse(String given, int encodings) {
        String text = LenientJson.unfenced(given);
        if (text.isEmpty() || text.equals("null") || text.equals("[]")) {
            return Optional.of(JsonValue.EMPTY_JSON_OBJECT);
        }
        return LenientJson.parse(text).flatMap(value -> {
            if (value instanceof JsonString encoded && encodings > 1) {
                return parse(encoded.getString(), encodings - 1);
            }
            return value instanceof JsonObject object ? Optional.of(object) : Optional.empty();
        });
    }
}
