package dev.mortise.core.catalog.types.reflect;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.lang.annotation.Annotation;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.lang.reflect.WildcardType;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.TypeUtils;
import org.jspecify.annotations.Nullable;

/** Reads an annotation of a module's own copy of a library as one of the server's copy, which may be another version. */
public final class AnnotationCopies {
    /** Jackson 3 has other packages, and shading may move them. */
    private static final Pattern JACKSON =
            Pattern.compile("^(.*\\.)?jackson\\.(?=annotation\\.|databind\\.|datatype\\.)");

    private AnnotationCopies() {}

    /** The name that this class has in the server's copy of Jackson, if it is one of Jackson's. */
    public static String serversName(Class<?> type) {
        return JACKSON.matcher(type.getName()).replaceFirst("com.fasterxml.jackson.");
    }

    /** A member that the given one lacks, or whose value means nothing here, has its default. */
    public static <A extends Annotation> A as(Class<A> type, Annotation given) {
        if (type.isInstance(given)) {
            return type.cast(given);
        }
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, member, arguments) -> switch (member.getName()) {
                    case "annotationType" -> type;
                    case "equals" -> proxy == arguments[0];
                    case "hashCode" -> System.identityHashCode(proxy);
                    case "toString" -> given.toString();
                    default -> valueOf(member, given);
                }));
    }

    private static @Nullable Object valueOf(Method member, Annotation given) {
        return read(given, member.getName())
                .flatMap(value -> convert(value, member.getReturnType()))
                .filter(value ->
                        !(value instanceof Class<?> named) || bound(member).isAssignableFrom(named))
                .orElseGet(member::getDefaultValue);
    }

    /** Empty if its version has no such member, or if the member names a class that the module lacks. */
    private static Optional<Object> read(Annotation given, String member) {
        try {
            return Optional.of(Annotations.member(given, member));
        } catch (IllegalArgumentException unreadable) {
            return Optional.empty();
        }
    }

    private static Optional<Object> convert(Object value, Class<?> type) {
        if (value instanceof Annotation nested) {
            return Optional.of(as(type.asSubclass(Annotation.class), nested));
        }
        if (value instanceof Enum<?> constant) {
            return Stream.<Object>of(type.getEnumConstants())
                    .filter(ours -> ((Enum<?>) ours).name().equals(constant.name()))
                    .findFirst();
        }
        if (value instanceof Class<?> named) {
            return serversClass(named);
        }
        if (value instanceof Object[] items) {
            Object[] converted = Stream.of(items)
                    .flatMap(item -> convert(item, type.getComponentType()).stream())
                    .toArray(length -> (Object[]) Array.newInstance(type.getComponentType(), length));
            return Optional.of(converted);
        }
        return Optional.of(value);
    }

    private static Optional<Object> serversClass(Class<?> named) {
        String name = serversName(named);
        try {
            return Optional.of(
                    name.startsWith("com.fasterxml.jackson.")
                            ? Class.forName(name, false, ObjectMapper.class.getClassLoader())
                            : named);
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        }
    }

    /** A module's serializer extends its own copy of Jackson's class, and so is not within such a bound. */
    private static Class<?> bound(Method member) {
        if (member.getGenericReturnType() instanceof ParameterizedType generic
                && generic.getActualTypeArguments()[0] instanceof WildcardType wildcard) {
            return TypeUtils.getRawType(wildcard.getUpperBounds()[0], null);
        }
        return Object.class;
    }
}
