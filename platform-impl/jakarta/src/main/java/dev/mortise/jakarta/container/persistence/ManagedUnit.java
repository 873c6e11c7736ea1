package dev.mortise.jakarta.container.persistence;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.catalog.Boundary;
import dev.mortise.jakarta.data.Database;
import dev.mortise.jakarta.data.PersistenceXml;
import dev.mortise.jakarta.data.ServerResources;
import dev.mortise.jakarta.server.DeploymentProblem;
import dev.mortise.jakarta.server.Transactions;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.spi.PersistenceUnitTransactionType;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.hibernate.boot.InvalidMappingException;
import org.hibernate.boot.archive.scan.internal.DisabledScanner;
import org.hibernate.boot.registry.BootstrapServiceRegistry;
import org.hibernate.boot.registry.StandardServiceRegistryBuilder;
import org.hibernate.boot.spi.MetadataImplementor;
import org.hibernate.bytecode.internal.none.BytecodeProviderImpl;
import org.hibernate.bytecode.spi.BytecodeProvider;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.jpa.boot.internal.EntityManagerFactoryBuilderImpl;
import org.hibernate.jpa.boot.internal.ParsedPersistenceXmlDescriptor;
import org.hibernate.type.format.jakartajson.JakartaJsonIntegration;
import org.jspecify.annotations.Nullable;

/** One persistence unit of one version of a module, with its own {@code EntityManagerFactory}. */
final class ManagedUnit {
    private static final String UNIQUE_KEYS = "hibernate.schema_update.unique_constraint_strategy";

    private final PersistenceXml.Unit unit;
    private final PersistenceRoot root;
    private final ClassLoader loader;
    private final Transactions transactions;
    private final Database database;
    private volatile @Nullable Started started;

    private record Started(SessionFactoryImplementor factory, MetadataImplementor mapping) {}

    ManagedUnit(PersistenceXml.Unit unit, PersistenceRoot root, ClassLoader loader, ServerResources server) {
        this.unit = unit;
        this.root = root;
        this.loader = loader;
        this.transactions = server.transactions();
        UnitDescriptorCheck.require(unit, loader);
        try {
            database = server.databases().find(unit.dataSource());
        } catch (DeploymentProblem e) {
            throw e.reworded("The persistence unit '" + unit.name() + "' cannot start. " + e.getMessage());
        }
    }

    boolean isJta() {
        return unit.isJta();
    }

    Database database() {
        return database;
    }

    EntityManagerFactory factory() {
        return running().factory();
    }

    void start(BeanManager beans, Optional<Object> validatorFactory) {
        try {
            // Hibernate keeps one JSON-B instance for ever, which would hold on to the container that it was made in.
            Boundary.withLoader(ManagedUnit.class.getClassLoader())
                    .run(JakartaJsonIntegration::getJakartaJsonBFormatMapperOrNull);
            var builder = new Builder(descriptor(), settings(beans, validatorFactory), loader);
            MetadataImplementor mapping = builder.metadata();
            // With no proxies, a to-one relation is loaded with its owner, and every entity can be written as JSON.
            mapping.getEntityBindings().forEach(entity -> entity.setLazy(false));
            started = new Started(builder.build().unwrap(SessionFactoryImplementor.class), mapping);
        } catch (InvalidMappingException e) {
            throw DeploymentProblem.of(
                    "The persistence unit '" + unit.name()
                            + "' has a mapping file that does not fit the schema of Jakarta Persistence 3.1 or earlier",
                    e);
        } catch (RuntimeException e) {
            throw DeploymentProblem.of("The persistence unit '" + unit.name() + "' cannot start", e);
        }
    }

    void generateSchema() {
        schema().generate(new GenerationScripts(unit, loader));
    }

    void checkSchema() {
        schema().requireComplete();
    }

    void close() {
        Started running = started;
        if (running != null) {
            running.factory().close();
        }
    }

    private SchemaPreparation schema() {
        return new SchemaPreparation(
                unit, database, running().mapping(), running().factory());
    }

    private Started running() {
        return requireNonNull(started, "The persistence unit has not started yet.");
    }

    private ParsedPersistenceXmlDescriptor descriptor() {
        var descriptor = new ParsedPersistenceXmlDescriptor(root.descriptor());
        descriptor.setName(unit.name());
        descriptor.setTransactionType(
                unit.isJta() ? PersistenceUnitTransactionType.JTA : PersistenceUnitTransactionType.RESOURCE_LOCAL);
        if (unit.isJta()) {
            descriptor.setJtaDataSource(database.transactional());
        } else {
            descriptor.setNonJtaDataSource(database.direct());
        }
        boolean onlyListed = unit.all("exclude-unlisted-classes").stream().anyMatch(value -> !value.equals("false"));
        descriptor.addClasses(
                Stream.concat(unit.all("class").stream(), onlyListed ? Stream.empty() : root.managedClasses().stream())
                        .distinct()
                        .toList());
        descriptor.addMappingFiles(Stream.concat(
                        unit.all("mapping-file").stream(),
                        Stream.of(PersistenceRoot.ORM_XML).filter(file -> root.hasOrmXml()))
                .distinct()
                .toList());
        unit.first("validation-mode").ifPresent(descriptor::setValidationMode);
        unit.properties().forEach((key, value) -> {
            if (!SchemaPreparation.isAction(key) && !key.endsWith("taDataSource")) {
                descriptor.getProperties().put(key, value);
            }
        });
        return descriptor;
    }

    private Map<String, Object> settings(BeanManager beans, Optional<Object> validatorFactory) {
        Map<String, Object> settings = new HashMap<>(Map.of(
                "jakarta.persistence.bean.manager",
                beans,
                "hibernate.transaction.jta.platform",
                new ServerJtaPlatform(transactions),
                "hibernate.archive.scanner",
                new DisabledScanner(),
                // Several versions of a module, and several nodes, write to the same tables.
                "hibernate.cache.use_second_level_cache",
                "false"));
        settings.putAll(new GenerationScripts(unit, loader).statementFormat());
        // By default Hibernate drops a unique constraint before it adds it, while other versions are writing.
        settings.put(UNIQUE_KEYS, unit.properties().getOrDefault(UNIQUE_KEYS, "RECREATE_QUIETLY"));
        validatorFactory.ifPresentOrElse(
                factory -> settings.put("jakarta.persistence.validation.factory", factory),
                () -> settings.put("jakarta.persistence.validation.mode", "none"));
        return settings;
    }

    /** Hibernate would generate classes with Byte Buddy, which is not shipped. */
    private static final class Builder extends EntityManagerFactoryBuilderImpl {
        Builder(ParsedPersistenceXmlDescriptor unit, Map<String, Object> settings, ClassLoader loader) {
            super(unit, settings, loader);
        }

        @Override
        protected StandardServiceRegistryBuilder getStandardServiceRegistryBuilder(BootstrapServiceRegistry services) {
            return super.getStandardServiceRegistryBuilder(services)
                    .addService(BytecodeProvider.class, new BytecodeProviderImpl());
        }
    }
}
