package dev.mortise.jakarta.container.validation;

import jakarta.validation.Constraint;
import jakarta.validation.Valid;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.Method;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Says, by reflection alone, whether a method has something to validate. */
final class Constraints {
    private static final String BUILT_IN = "jakarta.validation.constraints";
    private static final Pattern BEYOND_SCHEMAS = Pattern.compile("Null|(Past|Future)(OrPresent)?");

    private Constraints() {}

    static boolean anyOn(Method method) {
        return annotationsOn(method).anyMatch(Constraints::asksForValidation);
    }

    /** The built-in constraints on a tool's parameters are checked through its schema, before it is called. */
    static boolean anyBeyondTheSchemaOf(Method tool) {
        return Stream.concat(
                        Stream.of(tool.getAnnotations()).map(Annotation::annotationType),
                        annotationsOn(tool)
                                .filter(type -> !type.getPackageName().equals(BUILT_IN)
                                        || BEYOND_SCHEMAS
                                                .matcher(type.getSimpleName())
                                                .matches()))
                .anyMatch(Constraints::asksForValidation);
    }

    private static Stream<Class<? extends Annotation>> annotationsOn(Method method) {
        return Stream.of(
                        Stream.of(method.getAnnotations()),
                        Stream.of(method.getParameterAnnotations()).flatMap(Stream::of),
                        Stream.of(method.getAnnotatedParameterTypes()).flatMap(Constraints::onTypeArguments))
                .flatMap(Function.identity())
                .map(Annotation::annotationType);
    }

    private static Stream<Annotation> onTypeArguments(java.lang.reflect.AnnotatedType type) {
        return type instanceof AnnotatedParameterizedType generic
                ? Stream.of(generic.getAnnotatedActualTypeArguments())
                        .flatMap(argument ->
                                Stream.concat(Stream.of(argument.getAnnotations()), onTypeArguments(argument)))
                : Stream.empty();
    }

    private static boolean asksForValidation(Class<?> annotation) {
        Class<?> repeated = annotation.getEnclosingClass();
        return annotation == Valid.class
                || annotation.isAnnotationPresent(Constraint.class)
                || (repeated != null && repeated.isAnnotationPresent(Constraint.class));
    }
}
