package dev.mortise.jakarta.data;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.Settings;
import dev.mortise.jakarta.server.DeploymentProblem;
import dev.mortise.jakarta.server.JndiNames;
import dev.mortise.jakarta.server.Lazy;
import dev.mortise.jakarta.server.ResourceNames;
import dev.mortise.jakarta.server.ServerContext;
import dev.mortise.jakarta.server.Transactions;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** Finds data sources by name. Each is opened when it is first asked for, and stays open until the server stops. */
public final class Databases implements AutoCloseable {
    /** The configuration keys, in which {@code *} stands for a data source's name. */
    public static final Set<String> KEYS = Stream.of("url", "user", "password", "pool-size")
            .map(key -> "mortise.datasource.*." + key)
            .collect(Collectors.toUnmodifiableSet());

    private static final Logger LOG = Logger.getLogger(Databases.class.getName());
    private static final String DEFAULT = "default";
    private static final Pattern LIKE_A_KEY = Pattern.compile("(?i)mortise[._]data[._-]?sources?[._].*");
    private static final Pattern KEY = Pattern.compile(
            "mortise\\.datasource\\..+\\.(url|user|password|pool[.-]size)|MORTISE_DATASOURCE_.+_(URL|USER|PASSWORD|POOL_SIZE)");
    private static final int POOL_SIZE = 10;

    /** Its connections cost next to nothing. */
    private static final int EMBEDDED_POOL_SIZE = 64;

    /** Which names get an embedded database, if nothing else defines them. */
    public enum Embedding {
        /** For one server. */
        DEFAULT_NAME,
        /** For a cluster, whose nodes would each have their own. */
        NO_NAME,
        /** For tests. */
        ANY_NAME
    }

    private final Settings declared;
    private final Path home;
    private final ResourceNames server;
    private final Transactions transactions;
    private final Embedding embedding;
    private final Lazy<JdbcDrivers> drivers;
    private final Map<Database.Id, Lazy<Database>> opened = new ConcurrentHashMap<>();
    private final Deque<AutoCloseable> closeables = new ConcurrentLinkedDeque<>();
    private final JdbcReceipts receipts = new JdbcReceipts(this);
    private volatile boolean closed;

    Databases(Settings settings, Path home, ResourceNames server, Transactions transactions, Embedding embedding) {
        this.declared = settings.under("mortise.datasource");
        this.home = home;
        this.server = server;
        this.transactions = transactions;
        this.embedding = embedding;
        this.drivers = new Lazy<>(() -> closeLater(new JdbcDrivers(home.resolve("drivers"))));
    }

    /**
     * The data source that a module means by a name: the one that is declared under the name's last part, or else the server's.
     *
     * @throws DeploymentProblem if there is none, or it cannot be reached
     */
    public Database find(String name) {
        String key = name.equals(ResourceNames.DEFAULT_DATA_SOURCE) ? DEFAULT : name.replaceFirst(".*[/:]", "");
        if (Stream.of("url", "user", "password")
                .anyMatch(part -> declared.under(key).get(part).isPresent())) {
            return open(new Database.Id(Database.Kind.CONFIGURED, key));
        }
        String jndiName = name.equals(DEFAULT) ? ResourceNames.DEFAULT_DATA_SOURCE : name;
        boolean isDefault = jndiName.equals(ResourceNames.DEFAULT_DATA_SOURCE);
        if (server.find(jndiName).isPresent()) {
            Database servers = open(new Database.Id(Database.Kind.SERVER, jndiName));
            if (!isDefault || !isInMemory(servers)) {
                return servers;
            }
        }
        if (!isDefault && embedding != Embedding.ANY_NAME) {
            throw new DeploymentProblem("There is no data source '" + name + "'. Set " + urlKey(key)
                    + " and restart the server, or correct the name.");
        }
        return open(new Database.Id(Database.Kind.EMBEDDED, key));
    }

    /** The data source that the application's own beans get for a JNDI name. Call it with the application's context. */
    public Database ofApplication(String jndiName) {
        var id = new Database.Id(Database.Kind.SERVER, jndiName);
        return open(id, () -> ofServer(id, JndiNames.onThisThread(jndiName)));
    }

    public JdbcReceipts receipts() {
        return receipts;
    }

    @Override
    public void close() {
        closed = true;
        for (AutoCloseable part = closeables.poll(); part != null; part = closeables.poll()) {
            try {
                part.close();
            } catch (Exception e) {
                LOG.log(Level.WARNING, "A data source did not close cleanly", e);
            }
        }
    }

    Database open(Database.Id id) {
        return open(id, () -> switch (id.kind()) {
            case EMBEDDED -> embedded(id);
            case CONFIGURED -> configured(id);
            case SERVER -> ofServer(id, server.find(id.name()));
        });
    }

    private Database open(Database.Id id, Supplier<Database> opening) {
        if (closed) {
            throw new DeploymentProblem("The server is stopping.");
        }
        Lazy<Database> database = opened.computeIfAbsent(id, unused -> new Lazy<>(opening));
        try {
            return database.get();
        } catch (RuntimeException e) {
            opened.remove(id, database);
            throw e;
        }
    }

    private Database embedded(Database.Id id) {
        if (embedding == Embedding.NO_NAME) {
            throw new DeploymentProblem(
                    "The embedded database cannot serve a cluster, since each node would have its own. Set "
                            + urlKey(id.name()) + " to a database that all nodes share.");
        }
        requireNoMisspeltKey();
        Path folder = home.resolve("data").resolve("databases").resolve(id.name());
        Database database = pooled(id, EMBEDDED_POOL_SIZE, () -> closeLater(EmbeddedDatabase.in(folder)));
        LOG.info(() -> "The data source '" + id.name() + "' is an embedded database in " + folder + ". Set "
                + urlKey(id.name()) + " to use another.");
        return database;
    }

    /** Otherwise a slip in a key would send the data to a database that nobody backs up. */
    private void requireNoMisspeltKey() {
        for (String key : declared.root().keys()) {
            if (LIKE_A_KEY.matcher(key).matches() && !KEY.matcher(key).matches()) {
                throw new DeploymentProblem(key + " is no setting, and may be meant for this data source. The keys are "
                        + urlKey("NAME") + ", and likewise user, password and pool-size.");
            }
        }
    }

    private Database configured(Database.Id id) {
        Settings keys = declared.under(id.name());
        int size;
        try {
            size = keys.integer("pool-size", 1).orElse(POOL_SIZE);
        } catch (IllegalArgumentException e) {
            throw new DeploymentProblem(e.getMessage() + ".");
        }
        return pooled(id, size, () -> drivers.get().connectorFor(keys));
    }

    private Database pooled(Database.Id id, int size, Callable<ConnectionSupplier> opening) {
        try {
            ConnectionSupplier physical = ServerContext.call(opening);
            ConnectionPool pool = closeLater(ServerContext.call(() -> new ConnectionPool(id.name(), physical, size)));
            return new Database(
                    id,
                    new SimpleDataSource(new TransactionalConnections(pool, transactions)),
                    new SimpleDataSource(pool),
                    new SimpleDataSource(physical));
        } catch (DeploymentProblem e) {
            throw e;
        } catch (Exception e) {
            throw DeploymentProblem.ofDatabase("The data source '" + id.name() + "' cannot be opened", e);
        }
    }

    private Database ofServer(Database.Id id, Optional<Object> found) {
        if (found.orElse(null) instanceof DataSource source) {
            DataSource direct = SuspendingConnections.of(source, transactions);
            return new Database(id, source, direct, direct);
        }
        throw new DeploymentProblem("The server has no data source '" + id.name() + "'.");
    }

    /** As WildFly's default is. It would lose everything at a restart. */
    private static boolean isInMemory(Database database) {
        try (Connection connection = database.direct().getConnection()) {
            return requireNonNullElse(connection.getMetaData().getURL(), "").startsWith("jdbc:h2:mem:");
        } catch (SQLException e) {
            throw DeploymentProblem.ofDatabase("The server's default data source cannot be opened", e);
        }
    }

    private String urlKey(String name) {
        return declared.under(name).fullKey("url");
    }

    private <T extends AutoCloseable> T closeLater(T part) {
        closeables.push(part);
        return part;
    }
}
