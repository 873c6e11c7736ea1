package dev.mortise.modules;

import static dev.mortise.modules.JakartaJars.module;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TransactionTest {
    private final TestHost host = new TestHost();

    @BeforeAll
    void start() {
        host.start()
                .install(module(
                                "work",
                                "1.0.0",
                                "",
                                """
                @Inject Rows rows;
                @Inject Inner inner;
                @Inject UserTransaction own;
                @Inject Event<String> events;
                @Inject Basket basket;
                @Resource TransactionSynchronizationRegistry registry;
                static final List<String> HEARD = new CopyOnWriteArrayList<>();

                @Tool("t") public String rows() { return rows.take(); }
                @Tool("t") public String heard() { try { return HEARD.toString(); } finally { HEARD.clear(); } }
                @Tool("t") @Transactional public void unchecked() { rows.add("a"); throw new IllegalStateException(); }
                @Tool("t") @Transactional public void checked() throws Exception { rows.add("a"); throw new Exception(); }
                @Tool("t") @Transactional(rollbackOn = Exception.class) public void listed() throws Exception { rows.add("a"); throw new Exception(); }
                @Tool("t") @Transactional(rollbackOn = Exception.class, dontRollbackOn = IllegalStateException.class)
                public void exempt() { rows.add("a"); throw new IllegalStateException(); }
                @Tool("t") @Transactional public void marked() { rows.add("a"); registry.setRollbackOnly(); }
                @Tool("t") @Transactional public void apart() { rows.add("a"); inner.requiresNew(); inner.notSupported(); throw new IllegalStateException(); }
                @Tool("t") @Transactional public void caught() { rows.add("a"); try { inner.fails(); } catch (RuntimeException e) {} }
                @Tool("t") @Transactional public void never() { rows.add("a"); inner.never(); }
                @Tool("t") public void mandatory() { inner.mandatory(); }
                @Tool("t") @Transactional public void mixed() throws Exception { rows.add("a"); own.commit(); }
                @Tool("t") public void byHand() throws Exception { own.begin(); rows.add("a"); own.commit(); own.begin(); rows.add("b"); own.rollback(); }
                @Tool("t") public void leftOpen() throws Exception { own.begin(); rows.add("a"); }
                @Tool("t") @Transactional public void commitsItself() throws Exception { rows.add("a"); rows.source().getConnection().commit(); }
                @Tool("t") public void openedEarly() throws Exception {
                    try (var early = rows.source().getConnection()) {
                        own.begin();
                        early.createStatement().execute("INSERT INTO work VALUES ('a')");
                        own.commit();
                    }
                }
                @Tool("t") @Transactional public void succeeds() { events.fire("e"); basket.add(); HEARD.add("size " + basket.add()); }
                @Tool("t") @Transactional public void fails() { events.fire("e"); HEARD.add("size " + basket.add()); throw new IllegalStateException(); }

                void before(@Observes(during = TransactionPhase.BEFORE_COMPLETION) String event) { rows.add("before"); }
                @Transactional void success(@Observes(during = TransactionPhase.AFTER_SUCCESS) String event) { rows.add("success"); }
                void failure(@Observes(during = TransactionPhase.AFTER_FAILURE) String event) { rows.add("failure"); }
                """,
                                """
                @ApplicationScoped class Rows {
                    @Resource javax.sql.DataSource source;
                    javax.sql.DataSource source() { return source; }
                    void add(String text) {
                        try (var open = source.getConnection()) { open.createStatement().execute("INSERT INTO work VALUES ('" + text + "')"); }
                        catch (java.sql.SQLException e) { throw new IllegalArgumentException(e); }
                    }
                    String take() {
                        try (var open = source.getConnection(); var row = open.createStatement().executeQuery("SELECT text FROM work ORDER BY text")) {
                            var all = new ArrayList<String>();
                            while (row.next()) all.add(row.getString(1));
                            open.createStatement().execute("DELETE FROM work");
                            return all.toString();
                        } catch (java.sql.SQLException e) { throw new IllegalArgumentException(e); }
                    }
                }""",
                                "@Stereotype @Transactional @ApplicationScoped @Retention(RetentionPolicy.RUNTIME) @interface Service {}",
                                """
                @Service class Inner {
                    @Inject Rows rows;
                    void fails() { throw new IllegalStateException(); }
                    @Transactional(TxType.REQUIRES_NEW) void requiresNew() { rows.add("new"); }
                    @Transactional(TxType.NOT_SUPPORTED) void notSupported() { rows.add("none"); }
                    @Transactional(TxType.NEVER) void never() {}
                    @Transactional(TxType.MANDATORY) void mandatory() { rows.add("a"); }
                }""",
                                """
                @TransactionScoped class Basket implements java.io.Serializable {
                    int size;
                    @Transactional int add() { return ++size; }
                    @PreDestroy void gone() { Main.HEARD.add("gone"); }
                }""")
                        .entry("db/migration/V1__work.sql", "CREATE TABLE work (text VARCHAR(20));"));
    }

    @AfterAll
    void stop() {
        host.stop();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            unchecked     | []          | IllegalStateException
            checked       | [a]         | Exception
            listed        | []          | Exception
            exempt        | [a]         | IllegalStateException
            marked        | []          | Done.
            apart         | [new, none] | IllegalStateException
            caught        | []          | Done.
            never         | []          | TransactionalException
            mandatory     | []          | TransactionalException
            mixed         | []          | IllegalStateException
            byHand        | [a]         | Done.
            leftOpen      | []          | IllegalStateException
            openedEarly   | []          | SQLNonTransientException
            commitsItself | [a]         | SQLNonTransientException
            """)
    void aTransactionEndsAsTheSpecificationSays(String tool, String rows, String outcome) throws Exception {
        assertThat(outcomeOf(tool)).isEqualTo(outcome);
        assertThat(host.call("rows")).isEqualTo(rows);
    }

    @Test
    void observersAndScopedBeansFollowTheTransaction() throws Exception {
        outcomeOf("succeeds");
        assertThat(host.call("rows") + host.call("heard")).isEqualTo("[before, success][size 2, gone]");

        outcomeOf("fails");
        assertThat(host.call("rows") + host.call("heard")).isEqualTo("[failure][size 1, gone]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            void up(@Observes Startup start) throws Exception { open(); }                               | begun and not ended
            void up(@Observes Startup start) throws Exception { open(); throw new Exception("Early"); } | Early
            @PreDestroy void down() throws Exception { open(); } @Tool("t") private void hidden() {}    | cannot be private
            """)
    void aTransactionThatAStartOrAStopLeavesOpenIsRolledBack(String members, String reason) throws Exception {
        assertThat(host.refusal(module("careless", "1.0.0", "", members + """
                        @Inject UserTransaction own;
                        @Resource javax.sql.DataSource source;
                        void open() throws Exception {
                            own.begin();
                            source.getConnection().createStatement().execute("INSERT INTO work VALUES ('open')");
                        }""")))
                .anyMatch(problem -> problem.contains(reason));

        try (Connection connection =
                        host.resources.databases().find("default").direct().getConnection();
                ResultSet open = connection
                        .createStatement()
                        .executeQuery("SELECT * FROM information_schema.system_sessions WHERE transaction_size > 0")) {
            assertThat(open.next()).isFalse();
        }
    }

    private String outcomeOf(String tool) {
        try {
            return host.call(tool);
        } catch (Exception e) {
            return e.getClass().getSimpleName();
        }
    }
}
