package dev.mortise.jakarta.container.persistence;

import dev.mortise.jakarta.data.Database;
import dev.mortise.jakarta.data.Migrations;
import dev.mortise.jakarta.data.PersistenceXml;
import dev.mortise.jakarta.server.DeploymentProblem;
import dev.mortise.jakarta.server.Proxies;
import jakarta.persistence.PersistenceException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.hibernate.boot.model.relational.Namespace;
import org.hibernate.boot.model.relational.Sequence;
import org.hibernate.boot.spi.MetadataImplementor;
import org.hibernate.engine.config.internal.ConfigurationServiceImpl;
import org.hibernate.engine.config.spi.ConfigurationService;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.mapping.Column;
import org.hibernate.mapping.Table;
import org.hibernate.service.ServiceRegistry;
import org.hibernate.tool.schema.spi.SchemaFilter;
import org.hibernate.tool.schema.spi.SchemaFilterProvider;
import org.hibernate.tool.schema.spi.SchemaManagementException;
import org.hibernate.tool.schema.spi.SchemaManagementToolCoordinator;

/** Generates the schema that a unit asks for, and then refuses the unit if a table, a column or a sequence that it maps is missing. */
record SchemaPreparation(
        PersistenceXml.Unit unit, Database database, MetadataImplementor mapping, SessionFactoryImplementor factory) {
    static final String ACTION = "jakarta.persistence.schema-generation.database.action";

    private static final Logger LOG = Logger.getLogger(SchemaPreparation.class.getName());
    private static final String OWN_ACTION = "hibernate.hbm2ddl.auto";
    private static final String FILTER = "hibernate.hbm2ddl.schema_filter_provider";
    private static final String HALT_ON_ERROR = "hibernate.hbm2ddl.halt_on_error";
    private static final Pattern FAILED_STATEMENT = Pattern.compile("(?s)Error executing DDL \"(.*)\" via JDBC");

    static boolean isAction(String key) {
        return key.equals(ACTION) || key.equals(OWN_ACTION);
    }

    void generate(GenerationScripts scripts) {
        try {
            String action = unit.properties().getOrDefault(ACTION, "").strip().toLowerCase(Locale.ROOT);
            if (action.equals("create")) {
                create(scripts);
            } else {
                generateAsAsked(action, scripts);
            }
        } catch (SQLException | PersistenceException | IllegalArgumentException e) {
            throw notReady(e);
        }
    }

    void requireComplete() {
        String advice = " Add a script to " + Migrations.FOLDER + ", or set " + ACTION
                + " to create for tables, or to update for columns too.";
        try {
            List<String> missing = missing();
            if (!missing.isEmpty()) {
                throw new DeploymentProblem("The persistence unit '" + unit.name() + "' maps "
                        + String.join(", ", missing) + ", which " + database + " lacks." + advice);
            }
            process(Map.of(OWN_ACTION, "validate", FILTER, new SequencesAnd(Set.of())));
        } catch (SQLException | PersistenceException | IllegalArgumentException e) {
            throw notReady(e);
        }
    }

    private void generateAsAsked(String action, GenerationScripts scripts) {
        Map<String, Object> asked = new HashMap<>(unit.properties());
        asked.keySet().removeIf(key -> !isAction(key));
        if (action.contains("drop")
                || unit.properties().getOrDefault(OWN_ACTION, "").matches("create|create-drop|drop")) {
            LOG.warning(() ->
                    "The persistence unit '" + unit.name() + "' drops its tables each time it starts, as it asks to.");
            asked.putAll(scripts.readers());
        }
        process(asked);
    }

    /** A module starts at each upgrade, on each node and after each restart. So 'create' makes just what is missing. */
    private void create(GenerationScripts scripts) throws SQLException {
        Set<Table> absent = new HashSet<>();
        try (Connection connection = database.direct().getConnection()) {
            tables().filter(table -> !canSelect(connection, "1", table)).forEach(absent::add);
        }
        if (scripts.createOrLoad() && !absent.isEmpty() && tables().allMatch(absent::contains)) {
            createWith(scripts);
        } else {
            createTables(absent);
        }
    }

    private void createWith(GenerationScripts scripts) {
        Map<String, Object> settings = new HashMap<>(scripts.readers());
        settings.putAll(Map.of(ACTION, "create", HALT_ON_ERROR, "true"));
        try {
            process(settings);
        } catch (PersistenceException e) {
            throw new DeploymentProblem(notReady(e).getMessage()
                    + " The unit's scripts run only while none of its tables"
                    + " is there, so drop those that were made, or move the statements to " + Migrations.FOLDER + ".");
        }
    }

    /** Another node may be making the same tables. Each try skips what is there, so only a true fault comes twice. */
    private void createTables(Set<Table> absent) {
        Set<String> refused = new HashSet<>();
        while (true) {
            try {
                process(Map.of(OWN_ACTION, "update", FILTER, new SequencesAnd(absent), HALT_ON_ERROR, "true"));
                return;
            } catch (SchemaManagementException e) {
                if (statementOf(e).filter(refused::add).isEmpty()) {
                    throw e;
                }
            }
        }
    }

    private DeploymentProblem notReady(Exception failure) {
        DeploymentProblem plain =
                DeploymentProblem.of("The schema of " + unit + " cannot be made ready in " + database, failure);
        String problem = plain.getMessage();
        return plain.reworded(statementOf(failure)
                .map(statement -> problem.replaceFirst("\\.$", "") + ". The statement was: " + statement + ".")
                .orElse(problem));
    }

    private static Optional<String> statementOf(Exception failure) {
        return Optional.ofNullable(failure.getMessage())
                .map(FAILED_STATEMENT::matcher)
                .filter(Matcher::find)
                .map(found -> found.group(1).replaceAll("\\s+", " ").strip());
    }

    private List<String> missing() throws SQLException {
        List<String> missing = new ArrayList<>();
        try (Connection connection = database.direct().getConnection()) {
            for (Table table : tables().toList()) {
                List<String> columns =
                        table.getColumns().stream().map(this::quoted).toList();
                if (canSelect(connection, String.join(", ", columns), table)) {
                    continue;
                }
                if (canSelect(connection, "1", table)) {
                    columns.stream()
                            .filter(column -> !canSelect(connection, column, table))
                            .forEach(column -> missing.add("the column " + table.getName() + "." + column));
                } else {
                    missing.add("the table " + table.getName());
                }
            }
        }
        return missing;
    }

    private Stream<Table> tables() {
        return mapping.collectTableMappings().stream().filter(Table::isPhysicalTable);
    }

    private String quoted(Column column) {
        return column.getQuotedName(factory.getJdbcServices().getDialect());
    }

    /** Hibernate's own validation would also refuse every column whose type is not the one that it would have chosen. */
    private boolean canSelect(Connection connection, String columns, Table table) {
        String name = factory.getSqlStringGenerationContext().format(table.getQualifiedTableName());
        try (Statement statement = connection.createStatement()) {
            return statement.execute("SELECT " + columns + " FROM " + name + " WHERE 0 = 1");
        } catch (SQLException e) {
            LOG.log(Level.FINE, e, () -> "Cannot select from " + name);
            return false;
        }
    }

    private void process(Map<String, Object> actions) {
        Map<String, Object> settings = new HashMap<>(factory.getProperties());
        settings.putAll(actions);
        SchemaManagementToolCoordinator.process(mapping, servicesWith(settings), settings, dropAtClose -> {});
    }

    /** Hibernate asks its registry, and not the settings that it is given, whether to stop at a failed statement. */
    private ServiceRegistry servicesWith(Map<String, Object> settings) {
        return Proxies.of(
                ServiceRegistry.class,
                (method, arguments) -> List.of(arguments).contains(ConfigurationService.class)
                        ? new ConfigurationServiceImpl(settings)
                        : Proxies.forward(method, factory.getServiceRegistry(), arguments));
    }

    /** Limits generation and validation to the sequences and these tables. */
    private record SequencesAnd(Set<Table> tables) implements SchemaFilterProvider, SchemaFilter {
        @Override
        public boolean includeNamespace(Namespace namespace) {
            return true;
        }

        @Override
        public boolean includeTable(Table table) {
            return tables.contains(table);
        }

        @Override
        public boolean includeSequence(Sequence sequence) {
            return true;
        }

        @Override
        public SchemaFilter getCreateFilter() {
            return this;
        }

        @Override
        public SchemaFilter getDropFilter() {
            return this;
        }

        @Override
        public SchemaFilter getTruncatorFilter() {
            return this;
        }

        @Override
        public SchemaFilter getMigrateFilter() {
            return this;
        }

        @Override
        public SchemaFilter getValidateFilter() {
            return this;
        }
    }
}
