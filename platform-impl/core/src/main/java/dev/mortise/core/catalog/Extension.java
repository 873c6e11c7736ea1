package dev.mortise.core.catalog;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A hook, a processor, a router, a toolset, or a named bean with tools. A bean that is several of these is one extension.
 *
 * @param name its {@code @Named} name, or else its class's simple name with a lower-case first letter
 * @param named whether the name was given, so that agents can refer to it
 * @param type the class of the instance behind any proxy
 * @param priority present if it applies to every agent
 */
public record Extension<T>(
        Origin origin,
        String name,
        boolean named,
        Class<?> type,
        @Nullable Integer priority,
        T instance) {
    /** This extension in one of its roles, if it has that role. */
    public <R> Optional<Extension<R>> as(Class<R> role) {
        return role.isInstance(instance)
                ? Optional.of(new Extension<>(origin, name, named, type, priority, role.cast(instance)))
                : Optional.empty();
    }

    /** Calls it inside its module, outside any step. */
    public <R> R call(Code<T, R> code) throws Exception {
        return origin.boundary().enter(() -> code.run(instance));
    }

    /** What is done with an extension's instance. */
    public interface Code<T, R> {
        R run(T instance) throws Exception;
    }
}
