package dev.mortise.jakarta.tools;

import dev.mortise.jakarta.data.Database;
import dev.mortise.jakarta.server.ResourceNames;
import jakarta.annotation.Resource;
import jakarta.enterprise.inject.spi.AnnotatedMember;
import jakarta.enterprise.inject.spi.AnnotatedType;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;

/**
 * How a bean asks for a database.
 *
 * @param name of a persistence unit, and then empty for the only one; or else a JNDI name
 * @param isRelative whether that is just the {@code name} of a {@code @Resource}, which the application has below {@code java:comp/env}
 */
public record DataSourceReference(boolean isUnit, String name, boolean isRelative) {
    private static final String PERSISTENCE_CONTEXT = "jakarta.persistence.PersistenceContext";
    private static final String PERSISTENCE_UNIT = "jakarta.persistence.PersistenceUnit";

    /** Finds the database behind a reference. Modules and the application know them by different names. */
    public interface Resolver {
        /** @return empty for a unit that takes no part in JTA transactions */
        Optional<Database> resolve(DataSourceReference reference);
    }

    /** The name that {@code @Resource} gives, if it gives one. */
    public static Optional<String> nameIn(Resource resource) {
        return Stream.of(resource.lookup(), resource.mappedName(), resource.name())
                .filter(given -> !given.isEmpty())
                .findFirst();
    }

    /** Those on the fields and setters of a bean. */
    static Set<DataSourceReference> in(AnnotatedType<?> bean) {
        return Stream.<AnnotatedMember<?>>concat(bean.getFields().stream(), bean.getMethods().stream())
                .flatMap(member -> member.getAnnotations().stream()
                        .flatMap(annotation -> of(annotation, member.getJavaMember()).stream()))
                .collect(Collectors.toSet());
    }

    private static Optional<DataSourceReference> of(Annotation annotation, Member member) {
        if (annotation instanceof Resource resource && takesDataSource(member)) {
            String name = nameIn(resource).orElse(ResourceNames.DEFAULT_DATA_SOURCE);
            boolean isRelative =
                    name.equals(resource.name()) && resource.lookup().isEmpty() && !name.startsWith("java:");
            return Optional.of(new DataSourceReference(false, name, isRelative));
        }
        String type = annotation.annotationType().getName();
        return type.equals(PERSISTENCE_CONTEXT) || type.equals(PERSISTENCE_UNIT)
                ? Optional.of(new DataSourceReference(true, unitNameIn(annotation), false))
                : Optional.empty();
    }

    private static boolean takesDataSource(Member member) {
        return member instanceof Field field
                ? field.getType() == DataSource.class
                : List.of(((Method) member).getParameterTypes()).contains(DataSource.class);
    }

    private static String unitNameIn(Annotation annotation) {
        try {
            return (String) annotation.annotationType().getMethod("unitName").invoke(annotation);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Jakarta Persistence has changed", e);
        }
    }
}
