package dev.mortise.jakarta.container;

import dev.mortise.jakarta.container.persistence.PersistenceRoot;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * What a module holds, as far as Jakarta EE goes.
 *
 * @param loader the context class loader of its code
 * @param uses whether its code mentions a type whose name begins with the given text
 * @param migrations the files below {@code db/migration}, by their paths
 */
public record ModuleContent(
        String name,
        ClassLoader loader,
        Predicate<String> uses,
        List<PersistenceRoot> persistence,
        Map<String, URL> migrations) {}
