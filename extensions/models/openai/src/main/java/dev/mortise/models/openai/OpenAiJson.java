package dev.mortise.models.openai;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.openai.core.ObjectMappers;
import java.io.UncheckedIOException;

/** Turns the SDK's values into JSON text and back. */
final class OpenAiJson {
    private static final JsonMapper MAPPER = ObjectMappers.jsonMapper();

    private OpenAiJson() {}

    static String write(Object value) {
        return MAPPER.valueToTree(value).toString();
    }

    static <T> T read(Object json, Class<T> type) {
        try {
            return MAPPER.readValue(json.toString(), type);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
