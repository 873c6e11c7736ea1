package dev.mortise.core.catalog.types.jackson;

import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import dev.mortise.core.catalog.types.reflect.KotlinClass;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.jspecify.annotations.Nullable;

/**
 * Says which field, accessors and constructor parameter make one property. Jackson alone takes the field {@code
 * isUrgent} and its setter {@code setUrgent} for two, and so misses the annotations on the field.
 */
public final class PropertyMembers {
    private static final Pattern LEADING_CAPITALS = Pattern.compile("^\\p{Lu}+");

    private PropertyMembers() {}

    /**
     * @param declared a parameter's name in {@code @ConstructorProperties}
     * @return empty where Jackson's own rule holds
     */
    public static Optional<String> propertyName(
            AnnotatedMember member, @Nullable String declared, Predicate<Annotated> isCreator) {
        Class<?> owner = member.getDeclaringClass();
        if (owner.isRecord() || isOfJdk(owner)) {
            return Optional.ofNullable(declared);
        }
        if (member instanceof AnnotatedParameter parameter && member.getMember() instanceof Executable creator) {
            boolean creates = isCreator.test(parameter.getOwner())
                    || mainConstructor(owner).filter(creator::equals).isPresent();
            return Optional.ofNullable(declared)
                    .or(() -> creates ? parameterName(creator, parameter.getIndex()) : Optional.empty())
                    .map(name -> ofField(owner, name).orElse(name));
        }
        if (member.getMember() instanceof Method accessor) {
            return KotlinClass.of(owner)
                    .flatMap(kotlin -> kotlin.propertyOf(accessor))
                    .or(() -> inBuilder(accessor));
        }
        return member.getMember() instanceof Field field ? Optional.of(propertyName(field)) : Optional.empty();
    }

    public static String propertyName(Field field) {
        Class<?> owner = field.getDeclaringClass();
        boolean speaksForItself = Modifier.isPublic(field.getModifiers())
                || Modifier.isStatic(field.getModifiers())
                || owner.isRecord()
                || KotlinClass.of(owner).isPresent();
        return speaksForItself ? field.getName() : accessorsName(field);
    }

    /** The name that Jackson gives to the accessors that Lombok, Kotlin or an IDE has made for this field. */
    static String accessorsName(Field field) {
        Class<?> owner = field.getDeclaringClass();
        String name = field.getName();
        String stem = StringUtils.capitalize(name);
        if (!hasAccessor(owner, stem)) {
            stem = name.replaceFirst("^is(?=\\p{Lu})", "");
            String plain = StringUtils.uncapitalize(stem);
            if (!hasAccessor(owner, stem)
                    || fields(owner).stream().anyMatch(other -> other.getName().equals(plain))) {
                return name;
            }
        }
        return LEADING_CAPITALS
                .matcher(stem)
                .replaceFirst(start -> start.group().toLowerCase(Locale.ROOT));
    }

    public static Optional<String> parameterName(Executable method, int index) {
        Parameter parameter = method.getParameters()[index];
        return KotlinClass.parameter(method, index)
                .map(KotlinClass.Value::name)
                .or(() -> parameter.isNamePresent() ? Optional.of(parameter.getName()) : Optional.empty());
    }

    /** Kotlin's primary constructor; or, of a class with none without parameters, the one that sets the most fields. */
    static Optional<Constructor<?>> mainConstructor(Class<?> type) {
        Optional<KotlinClass> kotlin = KotlinClass.of(type);
        if (kotlin.isPresent()) {
            return kotlin.get().primaryConstructor();
        }
        List<Constructor<?>> constructors = List.of(type.getDeclaredConstructors());
        if (isOfJdk(type) || type.isEnum() || constructors.stream().anyMatch(each -> each.getParameterCount() == 0)) {
            return Optional.empty();
        }
        List<String> fields = fields(type).stream().map(Field::getName).toList();
        return constructors.stream()
                .filter(each -> !each.isSynthetic())
                .filter(each -> Stream.of(each.getParameters())
                        .allMatch(given -> given.isNamePresent() && fields.contains(given.getName())))
                .max(Comparator.<Constructor<?>>comparingInt(Constructor::getParameterCount)
                        .thenComparing(Constructor::toString));
    }

    /** A class's own fields, and then those that it inherits. */
    public static List<Field> fields(Class<?> type) {
        return FieldUtils.getAllFieldsList(type).stream()
                .filter(field -> !Modifier.isStatic(field.getModifiers()) && !field.isSynthetic())
                .toList();
    }

    public static boolean isOfJdk(Class<?> type) {
        return type.getName().startsWith("java.");
    }

    /** Lombok names a builder's methods as the fields of the class around it. */
    private static Optional<String> inBuilder(Method method) {
        Class<?> builder = method.getDeclaringClass();
        return Optional.<Class<?>>ofNullable(builder.getEnclosingClass())
                .filter(built -> builder.getName().endsWith("Builder") && method.getParameterCount() == 1)
                .flatMap(built -> ofField(built, method.getName()));
    }

    private static Optional<String> ofField(Class<?> owner, String name) {
        return fields(owner).stream()
                .filter(field -> field.getName().equals(name))
                .map(PropertyMembers::propertyName)
                .findFirst();
    }

    private static boolean hasAccessor(Class<?> owner, String stem) {
        List<String> names = List.of("get" + stem, "is" + stem, "set" + stem);
        return Stream.of(owner.getDeclaredMethods()).anyMatch(method -> names.contains(method.getName()));
    }
}
