package dev.mortise.core.catalog.types.jackson;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.DeserializationProblemHandler;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** One try at reading JSON as a type, which knows how much of the JSON found no place in the value. */
public final class ReadAttempt extends DeserializationProblemHandler {
    private @Nullable Object value;
    private @Nullable IOException failure;
    private int lostTokens;

    private ReadAttempt() {}

    public static ReadAttempt of(JsonValue json, Type type, ObjectMapper mapper) {
        var reading = new ReadAttempt();
        try (JsonParser parser = new WholeNumbers(mapper.createParser(json.toString()))) {
            reading.value = mapper.readerFor(mapper.constructType(type))
                    .withHandler(reading)
                    .readValue(parser);
        } catch (IOException e) {
            reading.failure = e;
        }
        return reading;
    }

    public boolean isWhole() {
        return failure == null && lostTokens == 0;
    }

    /** A failure is better than a value that silently lacks a part. */
    public boolean isBetterThan(ReadAttempt other) {
        return other.failure == null ? failure == null && lostTokens < other.lostTokens : isWhole();
    }

    @Nullable
    public Object value() throws IOException {
        if (failure != null) {
            throw failure;
        }
        return value;
    }

    @Override
    public boolean handleUnknownProperty(
            DeserializationContext context, JsonParser in, JsonDeserializer<?> reader, Object bean, String name)
            throws IOException {
        int depth = 0;
        for (JsonToken token = in.currentToken(); token != null; token = in.nextToken()) {
            lostTokens++;
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            if (depth == 0) {
                break;
            }
        }
        return true;
    }
}
