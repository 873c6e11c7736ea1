package dev.mortise.http.output;

import jakarta.json.JsonBuilderFactory;
import jakarta.json.JsonObject;
import jakarta.json.spi.JsonProvider;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A short way to write JSON objects. */
public final class JsonObjects {
    private static final JsonBuilderFactory JSON = JsonProvider.provider().createBuilderFactory(Map.of());

    private JsonObjects() {}

    /** An object of each name followed by its value. A value that is null or an empty {@link Optional} is left out. */
    public static JsonObject object(@Nullable Object... namesAndValues) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            Object value =
                    namesAndValues[i + 1] instanceof Optional<?> maybe ? maybe.orElse(null) : namesAndValues[i + 1];
            if (value != null) {
                fields.put(String.valueOf(namesAndValues[i]), value);
            }
        }
        return JSON.createObjectBuilder(fields).build();
    }
}
