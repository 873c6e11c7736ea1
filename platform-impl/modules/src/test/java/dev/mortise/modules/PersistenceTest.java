package dev.mortise.modules;

import static dev.mortise.modules.JakartaJars.CREATE;
import static dev.mortise.modules.JakartaJars.module;
import static dev.mortise.modules.JakartaJars.unit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.core.catalog.Receipts;
import dev.mortise.jakarta.data.Databases;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.hsqldb.jdbc.JDBCDataSource;
import org.hsqldb.jdbc.JDBCDriver;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test has tables, tools and a module of its own names, on one host. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PersistenceTest {
    private static final String ENTITIES = "@PersistenceContext EntityManager entities;";

    private final TestHost host = new TestHost();

    @BeforeAll
    void start() {
        host.settings.putAll(Map.of(
                "mortise.datasource.second.url", "jdbc:hsqldb:mem:second;hsqldb.tx=mvcc",
                "mortise.datasource.foreign.url", "jdbc:foreign://127.0.0.1/orders?password=swordfish",
                "mortise.datasource.nameless.user", "ann",
                "mortise.tool.chosen.data-source", "jdbc/second"));
        host.start();
    }

    @AfterAll
    void stop() {
        host.stop();
    }

    @Test
    void theUsualTypesAndRelationsComeBackAsTheyWereStored() throws Exception {
        host.install(module(
                "types",
                "1.0.0",
                unit("types", CREATE),
                ENTITIES + """
                @Tool("t") @Transactional public Object store() {
                    var line = new Line();
                    line.invoice = new Invoice();
                    line.invoice.lines.add(line);
                    entities.persist(line.invoice);
                    return line.id + " " + line.invoice.id;
                }
                @Tool("t") public String load() {
                    Invoice read = entities.createQuery("select l from Line l", Line.class).setMaxResults(1).getResultStream().findFirst().get().invoice;
                    return List.of(read.getClass().getSimpleName(), read.total, read.sent, read.due, read.key, read.text.length(), read.state,
                            read.address.town, read.tags, entities.contains(read)).toString();
                }""",
                """
                @Entity public class Invoice {
                    enum State { OPEN }
                    @Id @GeneratedValue Long id;
                    @Version int version;
                    java.math.BigDecimal total = new java.math.BigDecimal("12.34");
                    java.time.Instant sent = java.time.Instant.parse("2030-01-02T03:04:05.123456Z");
                    java.time.LocalDate due = java.time.LocalDate.of(2030, 2, 3);
                    @Column(name = "own_key") UUID key = new UUID(1, 2);
                    @Lob String text = "电".repeat(100_000);
                    @Enumerated(EnumType.STRING) State state = State.OPEN;
                    @Embedded Address address = new Address();
                    @Convert(converter = Tags.class) List<String> tags = List.of("a", "b");
                    @OneToMany(mappedBy = "invoice", cascade = CascadeType.ALL) List<Line> lines = new ArrayList<>();
                }""",
                """
                @Entity class Line {
                    @Id @GeneratedValue(strategy = GenerationType.IDENTITY) Long id;
                    @ManyToOne(fetch = FetchType.LAZY) Invoice invoice;
                }""",
                "@Embeddable class Address { String town = \"Zürich\"; }",
                """
                @Converter public class Tags implements AttributeConverter<List<String>, String> {
                    @Inject Storage injected;
                    public String convertToDatabaseColumn(List<String> tags) { return injected == null ? "" : String.join(",", tags); }
                    public List<String> convertToEntityAttribute(String text) { return List.of(text.split(",")); }
                }"""));

        assertThat(host.call("store")).isEqualTo("1 1");
        assertThat(host.call("load"))
                .isEqualTo(
                        "[Invoice, 12.34, 2030-01-02T03:04:05.123456Z, 2030-02-03, 00000000-0000-0001-0000-000000000002, 100000, OPEN, Zürich, [a, b], false]");
    }

    @Test
    void aMappingFileAResourceLocalUnitAndAProducedEntityManagerWork() throws Exception {
        String local =
                "<persistence-unit name='local' transaction-type='RESOURCE_LOCAL'>" + CREATE + "</persistence-unit>";
        host.install(module(
                        "files",
                        "1.0.0",
                        local + unit("managed", ""),
                        """
                        @PersistenceUnit(unitName = "local") EntityManagerFactory factory;
                        @Inject EntityManager produced;
                        @Tool("t") public long mapped() {
                            try (EntityManager own = factory.createEntityManager()) {
                                own.getTransaction().begin();
                                own.persist(new Plain());
                                own.getTransaction().commit();
                            }
                            return produced.createQuery("select count(p) from Plain p", Long.class).getSingleResult();
                        }""",
                        "public class Plain { String id = \"a\"; }",
                        "@Dependent class Producers { @Produces @PersistenceContext(unitName = \"managed\") EntityManager entities; }")
                .entry("META-INF/orm.xml", """
                        <entity-mappings xmlns="https://jakarta.ee/xml/ns/persistence/orm" version="3.1">
                          <entity class="acme.Plain" access="FIELD"><attributes><id name="id"/></attributes></entity>
                        </entity-mappings>"""));

        assertThat(host.call("mapped")).isEqualTo("1");
    }

    @Test
    void aPessimisticLockLosesNoUpdateOnTheEmbeddedDatabase() throws Exception {
        host.install(module(
                "locks",
                "1.0.0",
                unit("locks", CREATE),
                ENTITIES + """
                @Transactional void up(@Observes Startup start) { entities.persist(new Tally()); }
                @Tool("t") @Transactional public int increment() throws Exception {
                    Tally tally = entities.find(Tally.class, 1, LockModeType.PESSIMISTIC_WRITE);
                    Thread.sleep(2);
                    return ++tally.total;
                }""",
                "@Entity class Tally { @Id int id = 1; int total; }"));
        ExecutorService threads = Executors.newFixedThreadPool(8);

        threads.invokeAll(Collections.<Callable<String>>nCopies(40, () -> host.call("increment")));
        threads.shutdown();

        assertThat(host.call("increment")).isEqualTo("41");
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aTransactionWithAPessimisticLockDoesNotWaitForItselfOnTheEmbeddedDatabase() throws Exception {
        host.install(module(
                "nested",
                "1.0.0",
                unit("nested", CREATE),
                ENTITIES + """
                        @Inject Counter counter;
                        @Transactional void up(@Observes Startup start) { entities.persist(new Seat(1)); entities.persist(new Seat(2)); }
                        @Tool("t") @Transactional public int sell() {
                            entities.find(Seat.class, 1, LockModeType.PESSIMISTIC_WRITE).sold++;
                            entities.persist(new Sale());
                            return counter.next();
                        }""",
                "@Entity class Seat { @Id int id; int sold; Seat() {} Seat(int id) { this.id = id; } }",
                "@Entity class Sale { @Id @GeneratedValue(strategy = GenerationType.TABLE) Long id; }",
                "@ApplicationScoped class Counter {" + ENTITIES + """
                        @Transactional(TxType.REQUIRES_NEW) int next() { return ++entities.find(Seat.class, 2, LockModeType.PESSIMISTIC_WRITE).sold; }
                        }"""));
        ExecutorService threads = Executors.newFixedThreadPool(4);

        threads.invokeAll(Collections.<Callable<String>>nCopies(20, () -> host.call("sell")));
        threads.shutdown();

        assertThat(host.call("sell")).isEqualTo("21");
    }

    @Test
    void aResourceThatHasOnlyANameFindsTheServersDataSourceForItsReceiptsToo() {
        var source = new JDBCDataSource();
        source.setUrl("jdbc:hsqldb:mem:servers");
        host.names.put("jdbc/servers", source);

        host.install(module("named", "1.0.0", "", """
                @Resource(name = "jdbc/servers") javax.sql.DataSource source;
                @Tool("t") @Transactional public void named() {}"""));

        assertThat(host.modules.get().tools().get("named").body())
                .isInstanceOfSatisfying(
                        Receipts.TransactionalBody.class,
                        body -> assertThat(body.dataSource()).isEqualTo("server:jdbc/servers"));
    }

    @Test
    void scriptsRunOnceAFailedOneLeavesTheOldVersionServingAndARollbackStillStarts() throws Exception {
        Function<String, Jar> version = number -> module(
                        "notes",
                        number,
                        unit("notes", ""),
                        ENTITIES + """
                        @Tool("t") public String notes() { return "%s " + entities.createQuery("select n.text from Note n order by n.id").getResultList(); }
                        """.formatted(number),
                        "@Entity class Note { @Id int id; String text; }")
                .entry(
                        "db/migration/V1__notes.sql",
                        "\uFEFFCREATE TABLE Note (id INT PRIMARY KEY, text TEXT);\r\nINSERT INTO Note VALUES (1, 'één');\r\n");
        host.install(version.apply("1.0.0"));

        assertThat(host.refusal(
                        version.apply("2.0.0").entry("db/migration/V2__more.sql", "INSERT INTO Nowhere VALUES (2);")))
                .singleElement()
                .asString()
                .contains("V2__more.sql", "NOWHERE");
        assertThat(host.call("notes")).isEqualTo("1.0.0 [één]");
        assertThat(host.refusal(version.apply("2.0.1").entry("db/migration/V1__notes.sql", "-- Changed.")))
                .singleElement()
                .asString()
                .contains("checksum mismatch");
        assertThat(host.refusal(version.apply("2.0.2").entry("db/migration/V2_more.sql", "-- Misnamed.")))
                .singleElement()
                .asString()
                .contains("V2_more.sql");

        host.install(version.apply("2.1.0").entry("db/migration/V2__more.sql", "INSERT INTO Note VALUES (2, 'two');"));
        assertThat(host.call("notes")).isEqualTo("2.1.0 [één, two]");
        host.install(version.apply("1.0.1"));
        assertThat(host.call("notes")).isEqualTo("1.0.1 [één, two]");
    }

    @Test
    void aBadMappingIsRefusedBeforeAnyScriptRuns() throws Exception {
        assertThat(host.refusal(
                        module("early", "1.0.0", unit("early", ""), ENTITIES, "@Entity class Keyless { String text; }")
                                .entry("db/migration/V1__early.sql", "CREATE TABLE early (id INT);")))
                .singleElement()
                .asString()
                .contains("'early'", "acme.Keyless", "identifier");

        try (Connection connection =
                host.resources.databases().find("default").direct().getConnection()) {
            assertThat(connection
                            .getMetaData()
                            .getTables(null, null, "EARLY", null)
                            .next())
                    .isFalse();
        }
    }

    @Test
    void aMappingFileOfALaterVersionIsRefusedWithTheOneThatWorks() {
        assertThat(host.refusal(module("later", "1.0.0", unit("later", ""), ENTITIES)
                        .entry(
                                "META-INF/orm.xml",
                                "<entity-mappings xmlns='https://jakarta.ee/xml/ns/persistence/orm' version='3.2'/>")))
                .singleElement()
                .asString()
                .contains("META-INF/orm.xml", "3.1 or earlier");
    }

    @Test
    void aNewFieldNeedsAColumnAndUpdateAddsIt() throws Exception {
        BiFunction<String, String, Jar> version = (field, content) -> module(
                "pets",
                "1.0.0",
                unit("pets", content),
                ENTITIES + """
                @Tool("t") @Transactional public long pets() {
                    entities.persist(new Pet());
                    return entities.createQuery("select count(p) from Pet p", Long.class).getSingleResult();
                }""",
                "@Entity class Pet { @Id @GeneratedValue Long id; " + field + " }");
        host.install(version.apply("", CREATE));
        assertThat(host.call("pets")).isEqualTo("1");

        assertThat(host.refusal(version.apply("String name;", CREATE)))
                .singleElement()
                .asString()
                .contains("the column Pet.name", "db/migration");
        host.install(version.apply("String name;", CREATE.replace("create", "update")));

        assertThat(host.call("pets")).isEqualTo("2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <jta-data-source>jdbc/absent</jta-data-source>   | no data source 'jdbc/absent'. Set mortise.datasource.absent.url
            <jta-data-source>jdbc/foreign</jta-data-source>  | No JDBC driver takes mortise.datasource.foreign.url
            <jta-data-source>nameless</jta-data-source>      | mortise.datasource.nameless.url is not set
            <jta-datasource>jdbc/second</jta-datasource>     | Did you mean 'jta-data-source'
            <provider>org.acme.Provider</provider>           | Remove <provider>
            <jar-file>entities.jar</jar-file>                | with <class>
            <class>acme.Absent</class>                       | acme.Absent
            <unclosed>                                       | META-INF/persistence.xml cannot be read at line 1
            <properties><property name='jakarta.persistence.jdbc.url' value='x'/></properties> | set mortise.datasource.NAME.url
            <description/>                                   | the table Unmade
            """)
    void aUnitThatCannotWorkIsRefusedWithTheCause(String content, String reason) {
        assertThat(host.refusal(module(
                        "refused",
                        "1.0.0",
                        unit("refused", content),
                        ENTITIES,
                        "@Entity class Unmade { @Id int id; }")))
                .singleElement()
                .asString()
                .contains(reason)
                .doesNotContain("swordfish", "Exception: The");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            @PersistenceContext(unitName = "other") EntityManager e;                     | must be one of [refused]
            @PersistenceContext(type = PersistenceContextType.EXTENDED) EntityManager e; | Remove its type
            Object factory = Persistence.createEntityManagerFactory("refused");          | Inject the factory with @PersistenceUnit
            @Transactional private void hidden() {}                                      | acme.Main.hidden would do nothing
            @Tool("t") @Transactional(TxType.MANDATORY) void must() {}                   | use REQUIRED
            @Entity(name = "X") @NamedQuery(name = "q", query = "select x.no from X x") static class X { @Id int id; } | 'no'
            @Entity static class Y { @Id int id; @org.hibernate.annotations.Formula("1") int one; } | annotations of Jakarta Persistence
            @jakarta.ws.rs.Path("a") void serve() {}                                     | into the application
            @Resource javax.sql.DataSource a; @Resource(name = "second") javax.sql.DataSource b; @Tool("t") @Transactional void both() {} | mortise.tool.both.data-source
            """)
    void aBeanThatCannotWorkIsRefusedWithWhatToDo(String member, String reason) {
        assertThat(host.refusal(module("refused", "1.0.0", unit("refused", CREATE), member)))
                .singleElement()
                .asString()
                .contains(reason);
    }

    @Test
    void aToolsReceiptsGoToItsBeansDatabaseOrTheNamedOneAndNoTransactionSpansTwo() throws Exception {
        host.install(module("two", "1.0.0", "", """
                @Resource javax.sql.DataSource first;
                @Inject Other other;
                @Tool("t") @Transactional public String own() throws Exception {
                    first.getConnection().close();
                    other.apart();
                    try { other.together(); return "joined"; } catch (java.sql.SQLException e) { return e.getMessage(); }
                }
                @Tool("t") @Transactional public void chosen() {}
                @Tool("t") @Transactional(TxType.SUPPORTS) public void supported() {}""", """
                @ApplicationScoped class Other {
                    @Resource(lookup = "java:app/jdbc/second") javax.sql.DataSource second;
                    @Transactional(TxType.REQUIRES_NEW) void apart() throws Exception { together(); }
                    void together() throws java.sql.SQLException { second.getConnection().close(); }
                }"""));

        assertThat(host.call("own")).contains("both of the data sources 'default' and 'second'", "REQUIRES_NEW");
        assertThat(Stream.of("own", "chosen", "supported")
                        .map(tool ->
                                host.modules.get().tools().get(tool).body() instanceof Receipts.TransactionalBody body
                                        ? body.dataSource()
                                        : "none"))
                .containsExactly("embedded:default", "configured:second", "none");
    }

    @Test
    void aToolWorksInTheUnitOfAModuleThatItImports() throws Exception {
        Jar library = Jar.bundle("stock", "1.0.0")
                .header("Export-Package", "stock")
                .header(
                        "Import-Package",
                        "jakarta.persistence;version=\"[3.1,4)\",jakarta.transaction;version=\"[2,3)\"")
                .sources(
                        "stock",
                        JakartaJars.IMPORTS + "@Entity public class Crate { @Id int id; }",
                        JakartaJars.IMPORTS + """
                        @ApplicationScoped public class Crates {
                            @PersistenceContext EntityManager entities;
                            @Transactional(TxType.MANDATORY) public boolean add() { entities.persist(new Crate()); return true; }
                        }""")
                .entry("META-INF/persistence.xml", "<persistence>" + unit("stock", CREATE) + "</persistence>");
        host.install(library);
        host.install(Jar.bundle("packer", "1.0.0")
                .header("Import-Package", "stock")
                .against(library)
                .bean("""
                @Inject stock.Crates crates;
                @Tool("t") @jakarta.transaction.Transactional public boolean pack() { return crates.add(); }"""));

        assertThat(host.call("pack")).isEqualTo("true");
        assertThat(host.modules.get().tools().get("pack").body()).isInstanceOf(Receipts.TransactionalBody.class);
    }

    @Test
    void aDriverInTheHomeServesAndAClusterHasNoEmbeddedDatabase() throws Exception {
        var node = new TestHost();
        node.embedding = Databases.Embedding.NO_NAME;
        node.settings.put("mortise.datasource.own.url", "jdbc:acme:orders");
        Path drivers = Files.createDirectories(node.home.resolve("drivers"));
        Files.copy(
                Path.of(JDBCDriver.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI()),
                drivers.resolve("engine.jar"));
        Files.write(
                drivers.resolve("acme.JAR"),
                Jar.plain()
                        .sources("acme", """
                public class Own extends org.hsqldb.jdbc.JDBCDriver {
                    public boolean acceptsURL(String url) { return url.startsWith("jdbc:acme:"); }
                    public java.sql.Connection connect(String url, Properties login) throws java.sql.SQLException {
                        return super.connect("jdbc:hsqldb:mem:own", login);
                    }
                }""")
                        .entry("META-INF/services/java.sql.Driver", "acme.Own")
                        .bytes());
        node.start();
        try {
            assertThat(node.refusal(module("shop", "1.0.0", unit("shop", ""), ENTITIES)))
                    .singleElement()
                    .asString()
                    .contains("cannot serve a cluster", "mortise.datasource.default.url");
            node.install(module("shop", "1.0.0", "", """
                    @Resource(lookup = "jdbc/own") javax.sql.DataSource source;
                    @Tool("t") public String url() throws Exception { try (var open = source.getConnection()) { return open.getMetaData().getURL(); } }"""));

            assertThat(node.call("url")).isEqualTo("jdbc:hsqldb:mem:own");
        } finally {
            node.stop();
        }
    }
}
