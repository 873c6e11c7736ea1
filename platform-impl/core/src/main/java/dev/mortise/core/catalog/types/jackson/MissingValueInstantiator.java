package dev.mortise.core.catalog.types.jackson;

import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBuilder;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.SettableBeanProperty;
import com.fasterxml.jackson.databind.deser.ValueInstantiator;
import com.fasterxml.jackson.databind.deser.impl.PropertyValueBuffer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.util.ClassUtil;
import dev.mortise.core.catalog.types.reflect.KotlinClass;
import dev.mortise.core.catalog.types.reflect.KotlinDefaults;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.util.BitSet;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls a constructor though the JSON lacks what it rightly may: what is hidden, and what has a default in Kotlin. */
final class MissingValueInstantiator extends ValueInstantiator.Delegating {
    private static final long serialVersionUID = 1;

    private final transient Predicate<String> required;

    private MissingValueInstantiator(ValueInstantiator standard, Predicate<String> required) {
        super(standard);
        this.required = required;
    }

    /** @param required says whether a class's property of this name is in all the JSON that is to be read */
    static Module module(BiPredicate<JavaType, String> required) {
        return new SimpleModule("absent values").setDeserializerModifier(new BeanDeserializerModifier() {
            @Override
            public BeanDeserializerBuilder updateBuilder(
                    DeserializationConfig config, BeanDescription bean, BeanDeserializerBuilder builder) {
                Map<String, Boolean> known = new ConcurrentHashMap<>();
                builder.setValueInstantiator(new MissingValueInstantiator(
                        builder.getValueInstantiator(),
                        name -> known.computeIfAbsent(name, key -> required.test(bean.getType(), key))));
                return builder;
            }
        });
    }

    @Override
    public Object createUsingDefault(DeserializationContext context) throws IOException {
        Optional<Object> singleton = KotlinClass.of(getValueClass()).flatMap(KotlinClass::singleton);
        return singleton.isPresent() ? singleton.get() : super.createUsingDefault(context);
    }

    @Override
    public Object createFromObjectWith(
            DeserializationContext context, SettableBeanProperty[] properties, PropertyValueBuffer given)
            throws IOException {
        // Jackson alone can fill a parameter that takes all other properties.
        if (!(getWithArgsCreator().getAnnotated() instanceof Constructor<?> constructor)
                || Stream.of(properties).allMatch(given::hasParameter)
                || Stream.of(properties)
                        .anyMatch(property ->
                                context.getAnnotationIntrospector().hasAnySetter(property.getMember()) != null)) {
            return super.createFromObjectWith(context, properties, given);
        }
        @Nullable Object[] values = new Object[properties.length];
        var leftOut = new BitSet();
        for (int i = 0; i < values.length; i++) {
            SettableBeanProperty property = properties[i];
            Class<?> type = property.getType().getRawClass();
            boolean absent = !given.hasParameter(property);
            leftOut.set(
                    i,
                    absent
                            && KotlinClass.parameter(constructor, i)
                                    .filter(KotlinClass.Value::hasDefault)
                                    .isPresent());
            values[i] = leftOut.get(i) || (absent && type.isPrimitive() && !required.test(property.getName()))
                    ? KotlinDefaults.placeholder(type)
                    : given.getParameter(property);
        }
        if (leftOut.isEmpty()) {
            return createFromObjectWith(context, values);
        }
        try {
            return ((Constructor<?>) KotlinDefaults.variantOf(constructor))
                    .newInstance(KotlinDefaults.arguments(constructor, values, leftOut)
                            .toArray());
        } catch (ReflectiveOperationException e) {
            throw context.instantiationException(getValueClass(), ClassUtil.getRootCause(e));
        }
    }
}
