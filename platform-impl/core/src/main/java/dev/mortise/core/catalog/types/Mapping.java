package dev.mortise.core.catalog.types;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mortise.core.catalog.types.jackson.JacksonTrees;
import dev.mortise.core.catalog.types.jackson.Mappers;
import dev.mortise.core.catalog.types.jackson.ReadAttempt;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import jakarta.json.spi.JsonProvider;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Converts between Java values and JSON. Each origin has its own, which shares no cache with any other, so that a
 * module's classes can be unloaded. It is thread-safe, and refuses by {@link IllegalArgumentException}.
 */
public final class Mapping {
    /** Taken now, since a first look-up from inside a module would find the module host's provider, and keep it. */
    private final JsonProvider provider = JacksonTrees.PROVIDER;

    private final Map<Type, JsonObject> schemas = new ConcurrentHashMap<>();

    /** Each is built on first use, since many modules never need one. */
    private final Map<Mappers, ObjectMapper> mappers = new ConcurrentHashMap<>();

    public JsonValue toJson(@Nullable Object value) {
        if (value == null) {
            return JsonValue.NULL;
        }
        if (value instanceof JsonValue json) {
            return json;
        }
        if (value instanceof String text) {
            return provider.createValue(text);
        }
        try {
            return JacksonTrees.parse(mapper().writeValueAsString(value));
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(
                    "A " + value.getClass().getName() + " cannot be written as JSON" + reason(e), e);
        }
    }

    @SuppressWarnings("unchecked") // The wrapper of Class<T> is a Class<T>, since int.class is a Class<Integer>.
    public <T> T fromJson(JsonValue json, Class<T> type) {
        return ((Class<T>) MethodType.methodType(type).wrap().returnType()).cast(fromJson(json, (Type) type));
    }

    /** Never returns null: JSON's null fits only an {@code Optional} or a {@code JsonValue}. */
    public Object fromJson(JsonValue json, Type type) {
        return read(json, type, () -> {
            ReadAttempt current = ReadAttempt.of(json, type, mapper(Mappers.KEPT));
            if (current.isWhole()) {
                return current;
            }
            ReadAttempt earlier = ReadAttempt.of(json, type, mapper(Mappers.JAVA_NAMES));
            return earlier.isBetterThan(current) ? earlier : current;
        });
    }

    /** The JSON Schema of the values of this type that a model may give. {@link #fromJson} reads them. */
    public JsonObject schemaOf(Type type) {
        return schemas.computeIfAbsent(type, key -> new TypeSchemas(mapper()).of(key));
    }

    /** Reads just the properties that are in the type's schema. */
    Object fromModel(JsonValue json, Type type) {
        return read(json, type, () -> ReadAttempt.of(json, type, mapper()));
    }

    ObjectMapper mapper() {
        return mapper(Mappers.STANDARD);
    }

    private ObjectMapper mapper(Mappers kind) {
        return mappers.computeIfAbsent(kind, Mappers::build);
    }

    private static Object read(JsonValue json, Type type, Supplier<ReadAttempt> reading) {
        if (type == String.class && json instanceof JsonString text) {
            return text.getString();
        }
        if (type instanceof Class<?> raw && JsonValue.class.isAssignableFrom(raw) && raw.isInstance(json)) {
            return json;
        }
        Object value;
        try {
            value = reading.get().value();
        } catch (IOException e) {
            throw new IllegalArgumentException("The value is not a valid " + nameOf(type) + reason(e), e);
        }
        if (value == null) {
            throw new IllegalArgumentException("The value is not a valid " + nameOf(type) + ": it is " + json);
        }
        return value;
    }

    private static String nameOf(Type type) {
        return type.getTypeName().replaceAll("[\\w.]+[.$]", "");
    }

    private static String reason(IOException failure) {
        String where = failure instanceof JsonMappingException mapping
                        && !mapping.getPath().isEmpty()
                ? mapping.getPath().stream()
                        .limit(10)
                        .map(step ->
                                step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName())
                        .collect(Collectors.joining("", " at '", "'"))
                        .replaceFirst("'\\.", "'")
                : "";
        return where + ": "
                + (failure instanceof JsonProcessingException json ? json.getOriginalMessage() : failure.getMessage());
    }
}
