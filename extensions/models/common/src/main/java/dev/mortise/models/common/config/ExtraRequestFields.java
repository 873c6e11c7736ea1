package dev.mortise.models.common.config;

import static dev.mortise.models.common.json.LenientJson.JSON;

import dev.mortise.api.Settings;
import dev.mortise.models.common.json.LenientJson;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;
import java.util.Optional;
import java.util.Set;

/** The {@code options.FIELD} keys of a model: more fields for each request. */
public final class ExtraRequestFields {
    private ExtraRequestFields() {}

    /** @param reserved the fields that each call sets itself */
    public static JsonObject in(Settings settings, Set<String> reserved) {
        Settings options = settings.under("options");
        JsonObjectBuilder fields = JSON.createObjectBuilder();
        for (String field : options.keys()) {
            String key = options.fullKey(field);
            if (reserved.contains(field)) {
                throw new IllegalArgumentException(
                        key + " cannot be set, because each call sets '" + field + "' itself; remove it");
            }
            options.get(field).ifPresent(value -> fields.add(field, read(value, key)));
        }
        return fields.build();
    }

    private static JsonValue read(String value, String key) {
        Optional<JsonValue> json = LenientJson.parse(value);
        if (json.isEmpty() && (value.startsWith("{") || value.startsWith("["))) {
            throw new IllegalArgumentException(
                    key + " begins like JSON but is not valid JSON; check its quotes and brackets");
        }
        return json.orElseGet(() -> JSON.createValue(value));
    }
}
