package dev.mortise.jakarta.container.persistence;

import java.net.URL;
import java.util.List;
import java.util.Set;

/**
 * A {@code persistence.xml} and what lies beside it.
 *
 * @param managedClasses the names of the classes that have one of {@link #ANNOTATIONS}
 */
public record PersistenceRoot(URL descriptor, List<String> managedClasses, boolean hasOrmXml) {
    public static final String ORM_XML = "META-INF/orm.xml";

    public static final Set<String> ANNOTATIONS = Set.of(
            "jakarta.persistence.Converter",
            "jakarta.persistence.Embeddable",
            "jakarta.persistence.Entity",
            "jakarta.persistence.MappedSuperclass");
}
