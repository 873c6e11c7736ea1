package dev.mortise.core.catalog.types.reflect;

import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Optional;

/** Reads annotations by name, because a module may bring its own copy of their classes, and the server may have none. */
public final class Annotations {
    private Annotations() {}

    public static Object member(Annotation annotation, String name) {
        try {
            return annotation.annotationType().getMethod(name).invoke(annotation);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(annotation + " has no readable '" + name + "'", e);
        }
    }

    /** One of Jackson's, from any copy of that. */
    public static <A extends Annotation> Optional<A> find(List<Annotation> annotations, Class<A> type) {
        return annotations.stream()
                .filter(given ->
                        AnnotationCopies.serversName(given.annotationType()).equals(type.getName()))
                .map(given -> AnnotationCopies.as(type, given))
                .findFirst();
    }

    public static Optional<Annotation> find(Iterable<Annotation> annotations, String className) {
        for (Annotation annotation : annotations) {
            if (annotation.annotationType().getName().equals(className)) {
                return Optional.of(annotation);
            }
        }
        return Optional.empty();
    }
}
