package dev.mortise.jakarta.container.persistence;

import dev.mortise.core.catalog.Spelling;
import dev.mortise.jakarta.data.PersistenceXml;
import dev.mortise.jakarta.server.DeploymentProblem;
import java.util.Optional;
import java.util.Set;

/** Refuses what a {@code persistence.xml} may say and a module cannot have, where ignoring it would put the data somewhere else. */
final class UnitDescriptorCheck {
    private static final String HIBERNATE = "org.hibernate.jpa.HibernatePersistenceProvider";

    private static final Set<String> ELEMENTS = Set.of(
            "class",
            "description",
            "exclude-unlisted-classes",
            "jta-data-source",
            "mapping-file",
            "non-jta-data-source",
            "properties",
            "provider",
            "shared-cache-mode",
            "validation-mode");

    private static final Set<String> CONNECTION_KEYS =
            Set.of("jakarta.persistence.jdbc.url", "hibernate.connection.url", "hibernate.connection.datasource");

    private UnitDescriptorCheck() {}

    static void require(PersistenceXml.Unit unit, ClassLoader loader) {
        for (String name : unit.all("class")) {
            if (loader.getResource(name.replace('.', '/') + ".class") == null) {
                throw problem(unit, "lists the class " + name + ", which is neither in the JAR nor imported.");
            }
        }
        for (String element : unit.elements().keySet()) {
            if (element.equals("jar-file")) {
                throw problem(unit, "has a <jar-file>. List that JAR's entities with <class> instead.");
            } else if (!ELEMENTS.contains(element)) {
                throw problem(unit, "has the unknown element <" + element + ">." + Spelling.hint(element, ELEMENTS));
            }
        }
        Optional<String> provider = unit.first("provider").filter(name -> !name.equals(HIBERNATE));
        if (provider.isPresent()) {
            throw problem(
                    unit,
                    "asks for the provider " + provider.get()
                            + ", and modules run on Hibernate ORM. Remove <provider>.");
        }
        for (String key : unit.properties().keySet()) {
            if (CONNECTION_KEYS.contains(key)) {
                throw problem(
                        unit,
                        "sets " + key + ". Remove that, set mortise.datasource.NAME.url in mortise.properties,"
                                + " and put NAME into <jta-data-source>.");
            } else if (key.equals("eclipselink.ddl-generation")) {
                throw problem(
                        unit,
                        "sets " + key + ", and modules run on Hibernate ORM. Set " + SchemaPreparation.ACTION
                                + " instead.");
            }
        }
    }

    private static DeploymentProblem problem(PersistenceXml.Unit unit, String text) {
        return new DeploymentProblem("In " + PersistenceXml.PATH + ", " + unit + " " + text);
    }
}
