package dev.mortise.core.store.codec;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.mortise.api.Failure;
import dev.mortise.api.Message;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Run;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.Usage;
import dev.mortise.api.User;
import dev.mortise.api.Wait;
import dev.mortise.core.json.MessageJson;
import dev.mortise.core.machine.OpenWait;
import dev.mortise.core.machine.fact.Ending;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.Outcome;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;

/** What is stored, as UTF-8 JSON. The machine's records are written by their own names; the API's values as below. */
public final class Codec {
    /**
     * Stored with every commit. Raise it, and keep reading the old one, when a stored record changes. Format 2 only adds facts
     * and components to format 1, and a component that is absent reads as null, false or empty.
     */
    public static final int FORMAT = 2;

    private static final TypeReference<List<Fact>> FACTS = new TypeReference<>() {};
    private static final TypeReference<List<Message>> MESSAGES = new TypeReference<>() {};
    private static final TypeReference<Map<String, JsonValue>> STATE = new TypeReference<>() {};
    /** Stands for the commit's last value of the same type. Review seldom changes a reply or a result. */
    private static final String DITTO = "ditto";

    private static final ObjectMapper MAPPER = mapper();

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "is")
    private interface Tagged {}

    private Codec() {}

    public static byte[] encodeFacts(List<Fact> facts) {
        return encode(facts.toArray(Fact[]::new));
    }

    public static List<Fact> facts(int format, byte[] stored) {
        if (format < 1 || format > FORMAT) {
            throw new IllegalArgumentException(
                    "its facts have format " + format + ", and this Mortise reads only up to " + FORMAT);
        }
        return decode(() -> MAPPER.readValue(stored, FACTS));
    }

    public static List<Message> messages(byte[] stored) {
        return decode(() -> MAPPER.readValue(stored, MESSAGES));
    }

    public static Map<String, JsonValue> state(byte[] stored) {
        return decode(() -> MAPPER.readValue(stored, STATE));
    }

    public static <T> T decode(byte[] stored, Class<T> type) {
        return decode(() -> MAPPER.readValue(stored, type));
    }

    public static byte[] encode(Object value) {
        try {
            return MAPPER.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw Failure.permanent(Failure.INVALID, "The store cannot take a value: " + e.getOriginalMessage())
                    .causedBy(e);
        }
    }

    private static <T> T decode(Callable<T> reading) {
        try {
            return reading.call();
        } catch (Exception e) {
            throw new IllegalArgumentException("what is stored is damaged", e);
        }
    }

    private static ObjectMapper mapper() {
        // Whatever could be written must be read, so reading has no limit of its own.
        int any = Integer.MAX_VALUE;
        JsonFactory factory = JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxStringLength(any)
                        .maxNameLength(any)
                        .maxNumberLength(any)
                        .maxNestingDepth(any)
                        .build())
                .streamWriteConstraints(
                        StreamWriteConstraints.builder().maxNestingDepth(500).build())
                .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                .recyclerPool(JsonRecyclerPools.newBoundedPool(64))
                .build();
        var values = new SimpleModule()
                .addAbstractTypeMapping(Wait.class, OpenWait.class)
                .addAbstractTypeMapping(Run.Problem.class, Ending.Reason.class);
        add(values, Message.class, MessageJson::of, MessageJson::message);
        addRepeated(values, ModelResponse.class, MessageJson::of, MessageJson::response);
        add(values, ToolCall.class, MessageJson::of, MessageJson::call);
        addRepeated(
                values, ToolResult.class, result -> MessageJson.fieldsOf(result).build(), MessageJson::result);
        add(values, Usage.class, MessageJson::of, MessageJson::usage);
        add(values, User.class, UserJson::of, UserJson::user);
        JsonMapper.Builder builder = JsonMapper.builder(factory)
                .addModules(new JsonValueModule(), new Jdk8Module(), new JavaTimeModule(), values)
                .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS, SerializationFeature.FAIL_ON_EMPTY_BEANS)
                .disable(MapperFeature.AUTO_DETECT_IS_GETTERS);
        for (Class<?> family : List.of(Fact.class, Outcome.class)) {
            builder.addMixIn(family, Tagged.class);
            for (Class<?> kind : family.getPermittedSubclasses()) {
                builder.registerSubtypes(new NamedType(kind, kind.getSimpleName()));
            }
        }
        return builder.build();
    }

    private static <T> void add(
            SimpleModule module, Class<T> type, Function<T, JsonObject> write, Function<JsonObject, T> read) {
        module.addSerializer(type, new JsonSerializer<T>() {
            @Override
            public void serialize(T value, JsonGenerator out, SerializerProvider serializers) throws IOException {
                JsonValueModule.write(write.apply(value), out);
            }
        });
        module.addDeserializer(type, new JsonDeserializer<T>() {
            @Override
            public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
                return read.apply(JsonValueModule.read(in).asJsonObject());
            }
        });
    }

    private static <T> void addRepeated(
            SimpleModule module, Class<T> type, Function<T, JsonObject> write, Function<JsonObject, T> read) {
        module.addSerializer(type, new JsonSerializer<T>() {
            @Override
            public void serialize(T value, JsonGenerator out, SerializerProvider context) throws IOException {
                if (value.equals(context.getAttribute(type))) {
                    out.writeString(DITTO);
                } else {
                    context.setAttribute(type, value);
                    JsonValueModule.write(write.apply(value), out);
                }
            }
        });
        module.addDeserializer(type, new JsonDeserializer<T>() {
            @Override
            public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
                if (!DITTO.equals(in.getValueAsString())) {
                    context.setAttribute(
                            type, read.apply(JsonValueModule.read(in).asJsonObject()));
                }
                return type.cast(requireNonNull(context.getAttribute(type), "nothing to repeat"));
            }
        });
    }
}
