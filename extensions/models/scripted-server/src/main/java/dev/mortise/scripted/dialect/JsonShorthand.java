package dev.mortise.scripted.dialect;

import static dev.mortise.scripted.Request.JSON;

import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Short ways to write and read JSON. */
public final class JsonShorthand {
    private static final Pattern PIECE = Pattern.compile("(?s).{1,4}");

    private JsonShorthand() {}

    /** An object of each name followed by its value. A null value is left out. */
    public static JsonObject object(@Nullable Object... namesAndValues) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            if (namesAndValues[i + 1] != null) {
                fields.put(String.valueOf(namesAndValues[i]), namesAndValues[i + 1]);
            }
        }
        return JSON.createObjectBuilder(fields).build();
    }

    static JsonObject with(JsonObject base, @Nullable Object... namesAndValues) {
        return JSON.createObjectBuilder(base)
                .addAll(JSON.createObjectBuilder(object(namesAndValues)))
                .build();
    }

    static JsonObject at(JsonObject parent, String field) {
        return parent.get(field) instanceof JsonObject child ? child : JsonValue.EMPTY_JSON_OBJECT;
    }

    static List<JsonObject> each(JsonObject parent, String field) {
        return parent.get(field) instanceof JsonArray items ? items.getValuesAs(JsonObject.class) : List.of();
    }

    /** The text in the small pieces of a stream. */
    static List<String> pieces(String text) {
        return PIECE.matcher(text).results().map(MatchResult::group).toList();
    }
}
