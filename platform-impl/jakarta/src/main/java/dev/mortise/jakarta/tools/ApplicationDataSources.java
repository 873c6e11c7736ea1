package dev.mortise.jakarta.tools;

import dev.mortise.jakarta.data.Database;
import dev.mortise.jakarta.data.Databases;
import dev.mortise.jakarta.data.PersistenceXml;
import java.util.Optional;

/** The databases of the application's own beans, which the server injects from its JNDI. Use it with the application's context. */
public record ApplicationDataSources(Databases databases) implements DataSourceReference.Resolver {
    @Override
    public Optional<Database> resolve(DataSourceReference reference) {
        if (!reference.isUnit()) {
            return Optional.of(
                    databases.ofApplication((reference.isRelative() ? "java:comp/env/" : "") + reference.name()));
        }
        String name = reference.name().replaceFirst(".*#", "");
        return Thread.currentThread()
                .getContextClassLoader()
                .resources(PersistenceXml.PATH)
                .flatMap(file -> PersistenceXml.read(file).stream())
                .filter(unit -> unit.isJta() && (name.isEmpty() || unit.name().equals(name)))
                .findFirst()
                .map(unit -> databases.ofApplication(unit.dataSource()));
    }
}
