package dev.mortise.http.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.api.Settings;
import dev.mortise.http.problem.HttpProblem;
import jakarta.json.JsonReader;
import jakarta.json.JsonReaderFactory;
import jakarta.json.JsonValue;
import jakarta.json.spi.JsonProvider;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParserFactory;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Map;

/** Parses request bodies, within the limits on their size and nesting. */
public final class JsonBodyParser {
    private static final String SIZE_KEY = "mortise.limits.request-body";
    private static final String NESTING_KEY = "mortise.limits.nesting";
    private static final long MIB = 1 << 20;
    private static final long MAX_SIZE = 1024 * MIB;
    /** JSON-P providers and the store recurse, and some stop at 1,000 levels. */
    private static final int MAX_NESTING = 900;
    /** Parsson would stop at 15 million characters, whatever size is allowed here. */
    private static final Map<String, ?> ANY_LENGTH = Map.of("org.eclipse.parsson.maxParsingLimit", Integer.MAX_VALUE);

    private final JsonParserFactory parsers;
    private final JsonReaderFactory readers;
    private final int maxBytes;
    private final int maxNesting;

    public JsonBodyParser(Settings settings) {
        JsonProvider json = JsonProvider.provider();
        parsers = json.createParserFactory(ANY_LENGTH);
        readers = json.createReaderFactory(ANY_LENGTH);
        maxBytes = (int) atMost(MAX_SIZE, SIZE_KEY, settings.bytes(SIZE_KEY).orElse(8 * MIB));
        maxNesting = (int) atMost(
                MAX_NESTING, NESTING_KEY, settings.integer(NESTING_KEY, 1).orElse(200));
    }

    /** @param declaredLength from {@code Content-Length}, or -1 */
    public JsonValue read(InputStream body, long declaredLength) throws IOException {
        requireWithinSize(declaredLength);
        byte[] bytes = body.readNBytes(maxBytes + 1);
        requireWithinSize(bytes.length);
        String text = decode(bytes);
        if (text.isBlank()) {
            throw HttpProblem.invalid("The body is empty; it must be a JSON object.");
        }
        try (JsonReader reader = readers.createReader(new StringReader(text))) {
            scan(text);
            return reader.readValue();
        } catch (HttpProblem e) {
            throw e;
        } catch (RuntimeException e) {
            // Not only JsonException: a number that is too long gets another kind.
            throw HttpProblem.invalid("The body is not valid JSON: " + e.getMessage());
        }
    }

    /** A reader would recurse without bound, and overlook text after the value. */
    private void scan(String text) {
        try (JsonParser parser = parsers.createParser(new StringReader(text))) {
            int depth = 0;
            while (parser.hasNext()) {
                depth += switch (parser.next()) {
                    case START_OBJECT, START_ARRAY -> 1;
                    case END_OBJECT, END_ARRAY -> -1;
                    default -> 0;
                };
                if (depth > maxNesting) {
                    throw HttpProblem.invalid("The body is nested deeper than " + maxNesting
                            + " levels, the limit that " + NESTING_KEY + " sets.");
                }
            }
        }
    }

    private void requireWithinSize(long length) {
        if (length > maxBytes) {
            String limit = maxBytes % MIB == 0 ? maxBytes / MIB + " MiB" : maxBytes + " bytes";
            throw new HttpProblem(
                    413, "too_large", "The body is larger than " + limit + ", the limit that " + SIZE_KEY + " sets.");
        }
    }

    private static String decode(byte[] bytes) {
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw HttpProblem.invalid("The body is not UTF-8. Save or send it in that encoding.");
        }
    }

    private static long atMost(long most, String key, long value) {
        if (value > most) {
            throw new IllegalArgumentException(key + " must be at most " + most + ", not " + value);
        }
        return value;
    }
}
