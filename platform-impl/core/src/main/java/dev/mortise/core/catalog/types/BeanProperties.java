package dev.mortise.core.catalog.types;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.AnnotationIntrospector;
import com.fasterxml.jackson.databind.AnnotationIntrospector.ReferenceProperty;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedMethod;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.introspect.PotentialCreators;
import com.fasterxml.jackson.databind.util.IgnorePropertiesUtil;
import dev.mortise.core.catalog.types.jackson.PropertyMembers;
import dev.mortise.core.catalog.types.reflect.KotlinClass;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The properties of a record or class that a model may give, as the mapper will read them. */
public final class BeanProperties {
    private final DeserializationConfig config;
    private final BeanDescription bean;
    private final List<Field> fields;

    public record Property(String name, JavaType type, AnnotatedMember member, AnnotatedValue slot) {}

    public BeanProperties(DeserializationConfig config, JavaType type) {
        this.config = config;
        bean = config.introspect(type);
        // This also works out which names are ignored.
        bean.findProperties();
        fields = PropertyMembers.fields(type.getRawClass());
    }

    /** Whether the mapper writes this property of every value of the type. */
    public static boolean isAlwaysWritten(SerializationConfig config, JavaType type, String name) {
        BeanDescription bean = config.introspect(type);
        JsonInclude.Value ofClass = bean.findPropertyInclusion(JsonInclude.Value.empty());
        return !isHidden(config, bean.getClassInfo(), name)
                && bean.findProperties().stream()
                        .filter(property -> property.getName().equals(name) && property.couldSerialize())
                        .map(property -> ofClass.withOverrides(property.findInclusion()))
                        .anyMatch(rule -> rule.getValueInclusion() != JsonInclude.Include.NON_DEFAULT);
    }

    /** Whether an annotation on a class, or on a property that holds it, leaves out this property of that class. */
    public static boolean isHidden(MapperConfig<?> config, Annotated annotated, String name) {
        AnnotationIntrospector annotations = config.getAnnotationIntrospector();
        JsonIgnoreProperties.Value ignored = annotations.findPropertyIgnoralByName(config, annotated);
        return IgnorePropertiesUtil.shouldIgnore(
                name,
                config instanceof SerializationConfig
                        ? ignored.findIgnoredForSerialization()
                        : ignored.findIgnoredForDeserialization(),
                annotations.findPropertyInclusionByName(config, annotated).getIncluded());
    }

    boolean canBeCreated() {
        Class<?> type = bean.getBeanClass();
        return !PropertyMembers.isOfJdk(type)
                && !Modifier.isAbstract(type.getModifiers())
                && (type.isRecord()
                        || bean.findDefaultConstructor() != null
                        || bean.findPOJOBuilder() != null
                        || bean.getPotentialCreators().hasPropertiesBased());
    }

    /** The type as which the whole value is written and read, by {@code @JsonValue} or {@code @JsonCreator}. */
    Optional<JavaType> delegate() {
        PotentialCreators creators = bean.getPotentialCreators();
        Optional<JavaType> written =
                Optional.ofNullable(bean.findJsonValueAccessor()).map(AnnotatedMember::getType);
        return creators.getExplicitDelegating().stream()
                .filter(creator -> creator.paramCount() == 1 && (written.isPresent() || !creators.hasPropertiesBased()))
                .map(creator -> creator.creator().getParameterType(0))
                .findFirst()
                .or(() -> written.filter(type -> !creators.hasPropertiesBased()));
    }

    Optional<String> description() {
        return Optional.ofNullable(bean.findClassDescription()).filter(text -> !text.isBlank());
    }

    /** The type of the values of any further properties, if the class takes those. */
    Optional<JavaType> others() {
        return Optional.ofNullable(bean.findAnySetterAccessor())
                .map(setter -> setter instanceof AnnotatedMethod method
                        ? method.getParameterType(1)
                        : setter.getType().containedTypeOrUnknown(1));
    }

    /** In the order of their fields. */
    public List<Property> list() {
        return Optional.ofNullable(bean.findPOJOBuilder())
                .map(builder -> config.getTypeFactory()
                        .constructParametricType(builder, bean.getType().getBindings()))
                .map(builder -> config.introspectForBuilder(builder, bean))
                .orElse(bean)
                .findProperties()
                .stream()
                .filter(property -> property.couldDeserialize() && !isIgnored(property) && holdsData(property))
                .sorted(Comparator.comparingInt(
                        property -> field(property).map(fields::indexOf).orElse(fields.size())))
                .map(property -> new Property(
                        property.getName(), property.getPrimaryType(), property.getMutator(), slot(property)))
                .toList();
    }

    private boolean isIgnored(BeanPropertyDefinition property) {
        JavaType type = property.getPrimaryType();
        AnnotationIntrospector annotations = config.getAnnotationIntrospector();
        ReferenceProperty reference = property.findReferenceType();
        return bean.getIgnoredPropertyNames().contains(property.getName())
                || isHidden(config, bean.getClassInfo(), property.getName())
                || (reference != null && reference.isBackReference())
                || Boolean.TRUE.equals(annotations.hasAnySetter(property.getMutator()))
                || Boolean.TRUE.equals(annotations.isIgnorableType(
                        config.introspectClassAnnotations(type).getClassInfo()));
    }

    /** Jackson would also call any method that is named like a setter, and overwrite what Kotlin calls a {@code val}. */
    private boolean holdsData(BeanPropertyDefinition property) {
        if (property.hasConstructorParameter()) {
            return true;
        }
        if (kotlin(property)
                .filter(owner -> owner.isVal(property.getInternalName()))
                .isPresent()) {
            return false;
        }
        return field(property)
                .map(field -> !Modifier.isTransient(field.getModifiers()))
                .orElseGet(() -> property.hasGetter() || property.isExplicitlyIncluded());
    }

    private AnnotatedValue slot(BeanPropertyDefinition property) {
        AnnotatedMember mutator = property.getMutator();
        Optional<Field> field = field(property);
        List<Annotation> annotations = new ArrayList<>();
        field.ifPresent(found -> annotations.addAll(List.of(found.getAnnotations())));
        // Jackson has merged into this those of the accessors.
        if (mutator.getAllAnnotations() != null) {
            mutator.getAllAnnotations().annotations().forEach(annotations::add);
        }
        if (mutator.getMember() instanceof Executable method) {
            int index = mutator instanceof AnnotatedParameter parameter ? parameter.getIndex() : 0;
            AnnotatedType declared = field.filter(found -> found.getType() == method.getParameterTypes()[index])
                    .map(Field::getAnnotatedType)
                    .orElseGet(() -> method.getParameters()[index].getAnnotatedType());
            return AnnotatedValue.of(
                    declared, annotations, KotlinClass.parameter(method, index).or(() -> inKotlin(property)));
        }
        return AnnotatedValue.of(((Field) mutator.getMember()).getAnnotatedType(), annotations, inKotlin(property));
    }

    private static Optional<KotlinClass.Value> inKotlin(BeanPropertyDefinition property) {
        return kotlin(property).flatMap(owner -> owner.property(property.getInternalName()));
    }

    private static Optional<KotlinClass> kotlin(BeanPropertyDefinition property) {
        return KotlinClass.of(property.getMutator().getDeclaringClass());
    }

    private Optional<Field> field(BeanPropertyDefinition property) {
        return property.hasField() && fields.contains(property.getField().getAnnotated())
                ? Optional.of(property.getField().getAnnotated())
                : fields.stream()
                        .filter(field -> PropertyMembers.propertyName(field).equals(property.getInternalName()))
                        .findFirst();
    }
}
