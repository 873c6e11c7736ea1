package dev.mortise.modules;

import static dev.mortise.modules.JakartaJars.CREATE;
import static dev.mortise.modules.JakartaJars.module;
import static dev.mortise.modules.JakartaJars.property;
import static dev.mortise.modules.JakartaJars.unit;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the start of a module does to its database. */
class SchemaChangesTest {
    private static final String LOAD = property("jakarta.persistence.sql-load-script-source", "seed.sql");
    private static final String SEED =
            "@Entity class Seed { @Id @GeneratedValue(strategy = GenerationType.IDENTITY) Long id; String name; }";
    private static final String SEEDS = """
            @PersistenceContext EntityManager entities;
            @Tool("t") public String seeds() { return entities.createQuery("select s.name from Seed s order by s.id").getResultList().toString(); }
            @Tool("t") @Transactional public void sow() { var seed = new Seed(); seed.name = "sown"; entities.persist(seed); }
            @Produces Agent agent() { return Agent.named("seeds").tools("seeds", "sow").build(); }""";

    @RegisterExtension
    final TestHost host = new TestHost();

    @Test
    void aPinnedVersionDoesNotRunItsOlderRepeatableScriptAfterARestart() throws Exception {
        String first = host.start().install(naming("1.0.0")).id();
        host.pinned.add(first);
        host.install(naming("2.0.0"));

        host.restart();

        assertThat(host.states()).containsExactly("seeds 2.0.0 active", "seeds 1.0.0 draining");
        assertThat(host.call("seeds")).isEqualTo("[2.0.0]");
        assertThat(host.callPinned(first, "seeds")).isEqualTo("[2.0.0]");
    }

    @Test
    void aPinnedVersionDoesNotDropTheTablesOfItsSuccessor() throws Exception {
        String dropping = CREATE.replace("create", "drop-and-create");
        host.pinned.add(host.start().install(seeds("1.0.0", dropping)).id());
        host.install(seeds("2.0.0", CREATE));
        host.call("sow");

        host.restart();

        assertThat(host.states()).containsExactly("seeds 2.0.0 active", "seeds 1.0.0 draining");
        assertThat(host.call("seeds")).isEqualTo("[sown]");
    }

    @Test
    void aLoadScriptRunsOnceThoughAnUpgradeAddsATable() throws Exception {
        String script = "INSERT INTO Seed (name) VALUES ('oat');";
        host.start().install(seeds("1.0.0", CREATE + LOAD).entry("seed.sql", script));
        host.install(seeds("2.0.0", CREATE + LOAD).entry("seed.sql", script));
        host.install(
                module("seeds", "3.0.0", unit("seeds", CREATE + LOAD), SEEDS, SEED, "@Entity class Bed { @Id int id; }")
                        .entry("seed.sql", script));

        assertThat(host.call("seeds")).isEqualTo("[oat]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFINSERT INTO Seed (name)\r\n  VALUES ('blé');\r\nINSERT INTO Seed (name)\r\n  VALUES ('稻'); -- Rice.\r\n-- The end.\r\n",
                "INSERT INTO Seed (name) VALUES ('blé')\nINSERT INTO Seed (name) VALUES ('稻')\n"
            })
    void aLoadScriptIsReadAsPeopleSaveIt(String script) throws Exception {
        host.start().install(seeds("1.0.0", CREATE + LOAD).entry("seed.sql", script));
        assertThat(host.call("seeds")).isEqualTo("[blé, 稻]");

        host.install(seeds("2.0.0", CREATE.replace("create", "drop-and-create") + LOAD)
                .entry("seed.sql", script));
        assertThat(host.call("seeds")).isEqualTo("[blé, 稻]");
    }

    @Test
    void aLoadScriptThatIsMissingOrFailsRefusesTheInstall() {
        assertThat(host.start().refusal(seeds("1.0.0", CREATE + LOAD)))
                .singleElement()
                .asString()
                .contains("seed.sql, which is not in the JAR");
        assertThat(host.refusal(seeds("1.0.1", CREATE + LOAD).entry("seed.sql", "INSERT INTO Nowhere VALUES (1);")))
                .singleElement()
                .asString()
                .contains("INSERT INTO Nowhere", "db/migration");
    }

    @Test
    void aTableThatCannotBeMadeIsRefusedWithItsStatement() {
        assertThat(host.start()
                        .refusal(module(
                                "orders", "1.0.0", unit("orders", CREATE), "", "@Entity class Order { @Id int id; }")))
                .singleElement()
                .asString()
                .contains("create table Order (");
    }

    @Test
    void aUniqueConstraintIsAddedWithoutBeingDroppedFirst() {
        List<String> statements = new CopyOnWriteArrayList<>();
        Logger sql = Logger.getLogger("org.hibernate.SQL");
        sql.setLevel(Level.ALL);
        sql.setFilter(entry -> !statements.add(entry.getMessage()));
        try {
            host.start()
                    .install(module(
                            "codes",
                            "1.0.0",
                            unit("codes", CREATE),
                            "",
                            "@Entity class Code { @Id int id; @Column(unique = true) String text; }"));
        } finally {
            sql.setLevel(null);
            sql.setFilter(null);
        }

        assertThat(String.join("\n", statements)).contains("add constraint").doesNotContain("drop constraint");
    }

    @Test
    void modulesThatStartTogetherCreateTheTablesThatTheyShare() throws Exception {
        String[] entities = IntStream.range(0, 20)
                .mapToObj(
                        i -> "@Entity class Shared" + i + " { @Id @GeneratedValue Long id; @ManyToOne Shared0 first; }")
                .toArray(String[]::new);
        for (String name : List.of("one", "other")) {
            host.drop(name + ".jar", module(name, "1.0.0", unit(name, CREATE), "", entities));
        }

        assertThat(host.start().states()).as(host.errors()).containsExactly("one 1.0.0 active", "other 1.0.0 active");
    }

    private static Jar seeds(String version, String content) {
        return module("seeds", version, unit("seeds", content), SEEDS, SEED);
    }

    private static Jar naming(String version) {
        return seeds(version, "")
                .entry(
                        "db/migration/V1__seeds.sql",
                        "CREATE TABLE Seed (id INT, name TEXT); INSERT INTO Seed VALUES (1, '');")
                .entry("db/migration/R__name.sql", "UPDATE Seed SET name = '" + version + "';");
    }
}
