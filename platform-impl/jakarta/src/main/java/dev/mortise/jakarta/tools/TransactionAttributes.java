package dev.mortise.jakarta.tools;

import jakarta.enterprise.inject.Stereotype;
import jakarta.enterprise.inject.spi.AnnotatedMethod;
import jakarta.enterprise.inject.spi.AnnotatedType;
import jakarta.interceptor.InterceptorBinding;
import jakarta.transaction.Transactional;
import java.lang.annotation.Annotation;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the {@code @Transactional} that holds for a method, as the container's interceptor does. */
public final class TransactionAttributes {
    private TransactionAttributes() {}

    /** The method's own, or else its bean's. Either may come through a stereotype or another interceptor binding. */
    static Optional<Transactional> of(AnnotatedMethod<?> method, AnnotatedType<?> bean) {
        return among(method.getAnnotations()).or(() -> among(bean.getAnnotations()));
    }

    public static Optional<Transactional> among(Collection<Annotation> annotations) {
        return among(annotations, new HashSet<>());
    }

    private static Optional<Transactional> among(Collection<Annotation> annotations, Set<Class<?>> seen) {
        return annotations.stream()
                .filter(Transactional.class::isInstance)
                .map(Transactional.class::cast)
                .findFirst()
                .or(() -> annotations.stream()
                        .map(Annotation::annotationType)
                        .filter(type -> type.isAnnotationPresent(Stereotype.class)
                                || type.isAnnotationPresent(InterceptorBinding.class))
                        .filter(seen::add)
                        .flatMap(type -> among(List.of(type.getAnnotations()), seen).stream())
                        .findFirst());
    }
}
