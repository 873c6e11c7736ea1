package dev.mortise.discovery;

import jakarta.annotation.security.DenyAll;
import jakarta.annotation.security.PermitAll;
import jakarta.annotation.security.RolesAllowed;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads who may call a tool from {@code @RolesAllowed}, {@code @PermitAll} and {@code @DenyAll}. */
final class AnnotatedRoles {
    /** No role is allowed by an empty list, but to a tool's spec that would mean everyone. */
    static final String NOBODY = "(nobody)";

    /** In Jakarta Security, any caller who has logged in, as each run's user has. */
    private static final String ANY_USER = "**";

    private AnnotatedRoles() {}

    /** The nearest annotation holds: the method's, then that of the class that declares it, then the bean's. Empty allows everyone. */
    static Set<String> of(DefiningBean bean, Method tool) {
        Method implementation = ToolMethodFinder.implementation(bean.type(), tool);
        return Stream.of(
                        Stream.<AnnotatedElement>of(implementation, tool),
                        bean.producer().stream().map(AnnotatedElement.class::cast),
                        Stream.of(implementation.getDeclaringClass(), bean.type()),
                        bean.cdiBean().getStereotypes().stream(),
                        Stream.of(tool.getDeclaringClass()))
                .<AnnotatedElement>flatMap(elements -> elements)
                .flatMap(element -> on(element).stream())
                .findFirst()
                .orElse(Set.of());
    }

    private static Optional<Set<String>> on(AnnotatedElement element) {
        if (Stream.of(RolesAllowed.class, PermitAll.class, DenyAll.class)
                        .filter(element::isAnnotationPresent)
                        .count()
                > 1) {
            throw new IllegalArgumentException("keep only one of @RolesAllowed, @PermitAll and @DenyAll");
        }
        if (element.isAnnotationPresent(PermitAll.class)) {
            return Optional.of(Set.of());
        }
        if (element.isAnnotationPresent(DenyAll.class)) {
            return Optional.of(Set.of(NOBODY));
        }
        return Optional.ofNullable(element.getAnnotation(RolesAllowed.class))
                .map(allowed -> Set.copyOf(List.of(allowed.value())))
                .map(roles -> roles.isEmpty() ? Set.of(NOBODY) : roles.contains(ANY_USER) ? Set.of() : roles);
    }
}
