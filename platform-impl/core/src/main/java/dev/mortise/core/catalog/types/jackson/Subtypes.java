package dev.mortise.core.catalog.types.jackson;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.PropertyMetadata;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.VirtualAnnotatedMember;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.impl.AttributePropertyWriter;
import com.fasterxml.jackson.databind.util.SimpleBeanPropertyDefinition;
import dev.mortise.core.catalog.types.reflect.KotlinClass;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;

/** The subtypes of a sealed type, or of one with {@code @JsonTypeInfo}, and the property that tells them apart. */
public final class Subtypes {
    private static final List<String> TAG_NAMES = List.of("type", "kind", "_type");

    /** The property in which a value names its class. */
    public record Tag(String property, String value) {}

    private Subtypes() {}

    /** What a sealed type, and each class below it, would say with {@code @JsonTypeInfo}. */
    static Optional<JsonTypeInfo.Value> implied(Class<?> type) {
        List<Class<?>> family = family(type);
        if (family.stream().noneMatch(Subtypes::isClosed)) {
            return Optional.empty();
        }
        Set<String> taken = family.stream()
                .filter(each -> permitted(each).findAny().isEmpty())
                .flatMap(Subtypes::memberNames)
                .collect(Collectors.toSet());
        return TAG_NAMES.stream()
                .filter(name -> !taken.contains(name))
                .findFirst()
                .map(name -> JsonTypeInfo.Value.construct(
                        JsonTypeInfo.Id.SIMPLE_NAME, JsonTypeInfo.As.PROPERTY, name, null, false, false, null));
    }

    static boolean isNamedInProperty(JsonTypeInfo.Value info) {
        return (info.getIdType() == JsonTypeInfo.Id.NAME || info.getIdType() == JsonTypeInfo.Id.SIMPLE_NAME)
                && (info.getInclusionType() == JsonTypeInfo.As.PROPERTY
                        || info.getInclusionType() == JsonTypeInfo.As.EXISTING_PROPERTY);
    }

    /** The classes that a value of this abstract type may have; none if its JSON cannot say which. */
    public static List<JavaType> of(JavaType type, SerializationConfig config) {
        AnnotatedClass base = config.introspectClassAnnotations(type).getClassInfo();
        JsonTypeInfo.Value info = config.getAnnotationIntrospector().findPolymorphicTypeInfo(config, base);
        if (info == null || !(isNamedInProperty(info) || info.getIdType() == JsonTypeInfo.Id.DEDUCTION)) {
            return List.of();
        }
        List<JavaType> variants = config.getSubtypeResolver().collectAndResolveSubtypesByClass(config, base).stream()
                .map(NamedType::getType)
                .filter(each -> type.isTypeOrSuperTypeOf(each) && !Modifier.isAbstract(each.getModifiers()))
                .sorted(Comparator.comparing(Class::getSimpleName))
                .map(each -> config.getTypeFactory().constructSpecializedType(type, each, true))
                .toList();
        Set<Optional<Tag>> tags =
                variants.stream().map(each -> tag(each, config)).collect(Collectors.toSet());
        if (isNamedInProperty(info) && tags.size() < variants.size()) {
            throw new IllegalArgumentException("two subtypes of "
                    + type.getRawClass().getName() + " have the same name; give one another with @JsonTypeName");
        }
        return variants;
    }

    public static Optional<Tag> tag(JavaType type, SerializationConfig config) {
        AnnotatedClass annotated = config.introspectClassAnnotations(type).getClassInfo();
        JsonTypeInfo.Value info = config.getAnnotationIntrospector().findPolymorphicTypeInfo(config, annotated);
        if (info == null || !isNamedInProperty(info)) {
            return Optional.empty();
        }
        TypeSerializer names = config.getAnnotationIntrospector()
                .findTypeResolver(config, annotated, type)
                .buildTypeSerializer(
                        config, type, config.getSubtypeResolver().collectAndResolveSubtypesByClass(config, annotated));
        return Optional.of(new Tag(
                names.getPropertyName(), names.getTypeIdResolver().idFromValueAndType(null, type.getRawClass())));
    }

    /** Writes each variant's tag as its first property, unless it has a property of that name. */
    static Module module() {
        return new SimpleModule("variants").setSerializerModifier(new BeanSerializerModifier() {
            @Override
            public List<BeanPropertyWriter> changeProperties(
                    SerializationConfig config, BeanDescription bean, List<BeanPropertyWriter> properties) {
                List<BeanPropertyWriter> all = new ArrayList<>(properties);
                tag(bean.getType(), config)
                        .filter(tag ->
                                all.stream().noneMatch(own -> own.getName().equals(tag.property())))
                        .ifPresent(tag -> all.add(0, writer(tag, bean, config)));
                return all;
            }
        });
    }

    private static BeanPropertyWriter writer(Tag tag, BeanDescription bean, MapperConfig<?> config) {
        JavaType text = config.constructType(String.class);
        var property = SimpleBeanPropertyDefinition.construct(
                config,
                new VirtualAnnotatedMember(bean.getClassInfo(), bean.getBeanClass(), tag.property(), text),
                PropertyName.construct(tag.property()),
                PropertyMetadata.STD_REQUIRED,
                JsonInclude.Include.ALWAYS);
        return new AttributePropertyWriter(tag.property(), property, bean.getClassAnnotations(), text) {
            @Override
            protected Object value(Object variant, JsonGenerator out, SerializerProvider provider) {
                return tag.value();
            }
        };
    }

    /** The type, with all that sealed types join it to. They must agree on the tag, since a class may be below several. */
    private static List<Class<?>> family(Class<?> type) {
        List<Class<?>> family = new ArrayList<>(List.of(type));
        for (int i = 0; i < family.size(); i++) {
            Class<?> member = family.get(i);
            Stream<Class<?>> above = Stream.concat(
                    ClassUtils.getAllSuperclasses(member).stream(), ClassUtils.getAllInterfaces(member).stream());
            Stream.concat(above.filter(Subtypes::isClosed), permitted(member))
                    .distinct()
                    .filter(relative -> !family.contains(relative))
                    .toList()
                    .forEach(family::add);
        }
        return family;
    }

    /** Whether it is abstract, and every value of it has one of a known list of classes with properties. */
    private static boolean isClosed(Class<?> type) {
        return permitted(type).findAny().isPresent()
                && Modifier.isAbstract(type.getModifiers())
                && !type.isEnum()
                && !PropertyMembers.isOfJdk(type)
                && permitted(type)
                        .allMatch(
                                below -> Modifier.isAbstract(below.getModifiers()) ? isClosed(below) : !below.isEnum());
    }

    /** The classes directly below a sealed type. Kotlin marks one as sealed in bytecode only for Java 17 and later. */
    static Stream<Class<?>> permitted(Class<?> type) {
        return type.isSealed()
                ? Stream.of(type.getPermittedSubclasses())
                : KotlinClass.of(type).stream().flatMap(KotlinClass::sealedSubclasses);
    }

    /** Every name that a property of this class may have, whatever its annotations make of them. */
    private static Stream<String> memberNames(Class<?> type) {
        Stream<String> getters = Stream.of(type.getMethods())
                .map(method -> method.getName().replaceFirst("^(get|is)|^.*", ""))
                .map(StringUtils::uncapitalize);
        Stream<String> fields = PropertyMembers.fields(type).stream()
                .flatMap(field -> Stream.concat(Stream.of(field.getName()), AnnotatedNames.givenBy(field)));
        return Stream.concat(getters, fields);
    }
}
