package dev.mortise.models.common.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.json.JsonArray;
import jakarta.json.JsonNumber;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import jakarta.json.spi.JsonProvider;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParserFactory;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads JSON in which any field may be missing, null or of another type. */
public final class LenientJson {
    // Each lookup of the provider searches the class path, and each new factory has its own pool of buffers.
    public static final JsonProvider JSON = JsonProvider.provider();

    /** Parsson would stop at 15 million characters, below the limit on a reply. */
    private static final Map<String, ?> ANY_LENGTH = Map.of("org.eclipse.parsson.maxParsingLimit", Integer.MAX_VALUE);

    private static final JsonParserFactory PARSERS = JSON.createParserFactory(ANY_LENGTH);
    private static final int NESTING = 200;
    private static final Pattern FENCED = Pattern.compile("```\\w*+(.*)```", Pattern.DOTALL);

    private LenientJson() {}

    /** The value, if the text is exactly one and is not nested absurdly deep. */
    public static Optional<JsonValue> parse(String text) {
        if (text.length() > NESTING && new JsonNestingScanner().scan(text).deepest() > NESTING) {
            return Optional.empty();
        }
        try (JsonParser parser = PARSERS.createParser(new StringReader(text))) {
            parser.next();
            JsonValue value = parser.getValue();
            return parser.hasNext() ? Optional.empty() : Optional.of(value);
        } catch (RuntimeException e) {
            return Optional.empty(); // Parsers report their own limits by several kinds of exception.
        }
    }

    /** Reads a request that a provider wrote, however long it is. */
    public static JsonObject read(byte[] json) {
        return JSON.createReaderFactory(ANY_LENGTH)
                .createReader(new ByteArrayInputStream(json), UTF_8)
                .readObject();
    }

    /** The text without the Markdown code fence around it, if it has one. */
    public static String unfenced(String text) {
        Matcher fenced = FENCED.matcher(text.strip());
        return (fenced.matches() ? fenced.group(1) : text).strip();
    }

    public static JsonObject object(JsonObject parent, String field) {
        return parent.get(field) instanceof JsonObject object ? object : JsonValue.EMPTY_JSON_OBJECT;
    }

    public static List<JsonValue> list(JsonObject parent, String field) {
        return parent.get(field) instanceof JsonArray array ? array : List.of();
    }

    public static List<JsonObject> objects(JsonObject parent, String field) {
        List<JsonObject> objects = new ArrayList<>();
        for (JsonValue item : list(parent, field)) {
            if (item instanceof JsonObject object) {
                objects.add(object);
            }
        }
        return objects;
    }

    /** A string as it is, any other value as JSON, and null or nothing as empty. */
    public static String text(JsonObject parent, String field) {
        JsonValue value = parent.getOrDefault(field, JsonValue.NULL);
        if (value instanceof JsonString string) {
            return string.getString();
        }
        return value.getValueType() == JsonValue.ValueType.NULL ? "" : value.toString();
    }

    public static long count(JsonObject parent, String field) {
        return parent.get(field) instanceof JsonNumber number ? Math.max(0, (long) number.doubleValue()) : 0;
    }
}
