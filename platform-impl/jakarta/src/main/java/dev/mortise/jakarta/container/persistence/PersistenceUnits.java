package dev.mortise.jakarta.container.persistence;

import dev.mortise.jakarta.data.Database;
import dev.mortise.jakarta.data.PersistenceXml;
import dev.mortise.jakarta.data.ServerResources;
import dev.mortise.jakarta.server.DeploymentProblem;
import dev.mortise.jakarta.server.Transactions;
import jakarta.enterprise.inject.spi.BeanManager;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jboss.weld.injection.spi.JpaInjectionServices;

/** The persistence units of one module. */
public final class PersistenceUnits {
    private final Map<String, ManagedUnit> units = new TreeMap<>();
    private final Transactions transactions;

    /** @throws DeploymentProblem if a unit cannot work here, or its data source is missing */
    public PersistenceUnits(List<PersistenceRoot> roots, ClassLoader loader, ServerResources server) {
        transactions = server.transactions();
        for (PersistenceRoot root : roots) {
            for (PersistenceXml.Unit unit : PersistenceXml.read(root.descriptor())) {
                if (units.put(unit.name(), new ManagedUnit(unit, root, loader, server)) != null) {
                    throw new DeploymentProblem("Two persistence units are named '" + unit.name() + "'. Rename one.");
                }
            }
        }
    }

    public JpaInjectionServices injection() {
        return new PersistenceInjection(this, transactions);
    }

    /** Checks and builds the mappings, and changes nothing in a database. */
    public void start(BeanManager beans, Optional<Object> validatorFactory) {
        units.values().forEach(unit -> unit.start(beans, validatorFactory));
    }

    public void generateSchemas() {
        units.values().forEach(ManagedUnit::generateSchema);
    }

    /** Refuses a unit whose database lacks something that it maps. */
    public void checkSchemas() {
        units.values().forEach(ManagedUnit::checkSchema);
    }

    public Set<Database> databases() {
        return units.values().stream().map(ManagedUnit::database).collect(Collectors.toSet());
    }

    public Optional<Database> transactionalDatabase(String unitName) {
        return Optional.of(named(unitName)).filter(ManagedUnit::isJta).map(ManagedUnit::database);
    }

    public void close() {
        units.values().forEach(ManagedUnit::close);
    }

    /** @param name empty for the only one */
    ManagedUnit named(String name) {
        if (units.isEmpty()) {
            throw new DeploymentProblem("There is no persistence unit. Declare one in " + PersistenceXml.PATH + ".");
        }
        ManagedUnit unit =
                name.isEmpty() && units.size() == 1 ? units.values().iterator().next() : units.get(name);
        if (unit == null) {
            throw new DeploymentProblem("Its unitName is '" + name + "', and must be one of " + units.keySet() + ".");
        }
        return unit;
    }
}
