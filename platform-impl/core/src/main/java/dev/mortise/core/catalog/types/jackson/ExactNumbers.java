package dev.mortise.core.catalog.types.jackson;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBase;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.math.BigInteger;

/** Mends where Jackson drops digits: JSON-P numbers beyond a long, and a fraction read as a whole number. */
final class ExactNumbers {
    private ExactNumbers() {}

    static Module module() {
        return new SimpleModule()
                .addSerializer(JsonValue.class, new JsonSerializer<>() {
                    @Override
                    public void serialize(JsonValue value, JsonGenerator out, SerializerProvider provider)
                            throws IOException {
                        out.writeRawValue(value.toString());
                    }
                })
                .setDeserializerModifier(new BeanDeserializerModifier() {
                    @Override
                    public JsonDeserializer<?> modifyDeserializer(
                            DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> standard) {
                        boolean variant =
                                config.getAnnotationIntrospector().findPolymorphicTypeInfo(config, bean.getClassInfo())
                                        != null;
                        return variant
                                        && standard instanceof BeanDeserializerBase
                                        && !bean.getType().isAbstract()
                                ? new Buffered(standard)
                                : standard;
                    }
                })
                .addDeserializer(BigInteger.class, new JsonDeserializer<>() {
                    @Override
                    public BigInteger deserialize(JsonParser in, DeserializationContext context) throws IOException {
                        return in.getBigIntegerValue();
                    }
                });
    }

    /** The properties before a variant's tag are read from a buffer, which is no {@link WholeNumbers}. */
    private static final class Buffered extends DelegatingDeserializer {
        private static final long serialVersionUID = 1;

        Buffered(JsonDeserializer<?> standard) {
            super(standard);
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> standard) {
            return new Buffered(standard);
        }

        @Override
        public Object deserialize(JsonParser in, DeserializationContext context) throws IOException {
            return super.deserialize(in instanceof WholeNumbers ? in : new WholeNumbers(in), context);
        }
    }
}
