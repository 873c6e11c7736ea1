package dev.mortise.jakarta.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.arjuna.ats.internal.jta.transaction.arjunacore.TransactionManagerImple;
import com.arjuna.ats.internal.jta.transaction.arjunacore.TransactionSynchronizationRegistryImple;
import dev.mortise.api.Settings;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolResult;
import dev.mortise.core.catalog.Receipts;
import dev.mortise.jakarta.server.AbortScope;
import dev.mortise.jakarta.server.Proxies;
import dev.mortise.jakarta.server.ResourceNames;
import dev.mortise.jakarta.server.Transactions;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What receipts and pools promise, on each kind of database. */
class JdbcReceiptsTest {
    @Nested
    class OnTheEmbeddedDatabase extends Contract {
        @Override
        Map<String, String> settings() {
            return Map.of();
        }
    }

    /** It has no dialect of its own, and so stands for any other database. */
    @Nested
    class OnSqlite extends Contract {
        @Override
        Map<String, String> settings() {
            return at("jdbc:sqlite:" + home.resolve("own.db") + "?busy_timeout=60000&journal_mode=WAL");
        }
    }

    @Nested
    @Tag("services")
    class OnPostgres extends OnServer {
        OnPostgres() {
            super("MORTISE_TEST_POSTGRES");
        }
    }

    @Nested
    @Tag("services")
    class OnMariaDb extends OnServer {
        OnMariaDb() {
            super("MORTISE_TEST_MARIADB");
        }
    }

    @Nested
    @Tag("long")
    class OnMySql extends OnServer {
        OnMySql() {
            super("MORTISE_TEST_MYSQL");
        }
    }

    abstract static class OnServer extends Contract {
        private final String variable;
        private ScratchDatabase scratch;

        OnServer(String variable) {
            this.variable = variable;
        }

        @Override
        Map<String, String> settings() throws SQLException {
            scratch = new ScratchDatabase(variable);
            return at(scratch.url());
        }

        @AfterEach
        @Override
        void close() throws Exception {
            super.close();
            scratch.close();
        }
    }

    abstract static class Contract {
        @TempDir
        Path home;

        private final Transactions transactions = narayana();
        private final ExecutorService threads = Executors.newCachedThreadPool();
        private Databases databases;
        private Database database;
        private JdbcReceipts receipts;

        private record Try(Receipts.Id id, long fence) implements Receipts.Try {
            @Override
            public String receiptOf(ToolResult result) {
                return result.text();
            }

            @Override
            public String receiptOf(Exception thrown) {
                return thrown.toString();
            }
        }

        abstract Map<String, String> settings() throws SQLException;

        static Map<String, String> at(String url) {
            return Map.of("mortise.datasource.default.url", url, "mortise.datasource.default.pool-size", "3");
        }

        @BeforeEach
        void open() throws SQLException {
            databases = new Databases(
                    Settings.of(settings()),
                    home,
                    name -> Optional.empty(),
                    transactions,
                    Databases.Embedding.DEFAULT_NAME);
            database = databases.find(ResourceNames.DEFAULT_DATA_SOURCE);
            receipts = databases.receipts();
            receipts.prepare(database);
            execute("CREATE TABLE work (call_id VARCHAR(64) PRIMARY KEY)");
        }

        @AfterEach
        void close() throws Exception {
            threads.shutdownNow();
            databases.close();
        }

        @Test
        void aReceiptCommitsWithTheWorkAndComesBackWhole() throws Exception {
            String receipt = "\0电😀'" + "x".repeat(2_000_000);

            assertThat(commit(id("a"), 0, receipt)).isTrue();

            assertThat(receipts.settle(id("a"))).isEqualTo(new Receipts.Committed(receipt));
            assertThat(receipts.settle(id("A"))).isEqualTo(new Receipts.NotCommitted(1));
        }

        @Test
        void aTryThatBeganBeforeTheCallWasSettledCannotCommit() throws Exception {
            assertThat(receipts.settle(id("a"))).isEqualTo(new Receipts.NotCommitted(1));
            assertThat(receipts.settle(id("a"))).isEqualTo(new Receipts.NotCommitted(2));

            assertThat(List.of(commit(id("a"), 0, "first"), commit(id("a"), 1, "second"), commit(id("a"), 2, "third")))
                    .containsExactly(false, false, true);

            assertThat(receipts.settle(id("a"))).isEqualTo(new Receipts.Committed("third"));
            assertThat(rowsOfWork()).isOne();
        }

        @Test
        void aCommitThatRacesWithSettlingIsSeenOrRefused() throws Exception {
            int committed = 0;
            for (int round = 0; round < 60; round++) {
                Receipts.Id id = id("call-" + round);
                long fence = round % 2 == 0 ? 0 : ((Receipts.NotCommitted) receipts.settle(id)).fence();
                Future<Boolean> commit = threads.submit(() -> commit(id, fence, "done"));
                LockSupport.parkNanos(round * 30_000L);
                Receipts.Settlement settlement = receipts.settle(id);

                assertThat(settlement instanceof Receipts.Committed).isEqualTo(commit.get());
                committed += commit.get() ? 1 : 0;
            }
            assertThat(rowsOfWork()).isEqualTo(committed);
        }

        @Test
        void erasingARunLeavesTheOthersAndMayBeRepeated() throws Exception {
            var other = new Receipts.Id(database.id().stored(), "other", "b");
            commit(id("a"), 0, "gone");
            commit(other, 0, "kept");

            receipts.erase(database.id().stored(), "run");
            receipts.erase(database.id().stored(), "run");

            assertThat(receipts.settle(id("a"))).isInstanceOf(Receipts.NotCommitted.class);
            assertThat(receipts.settle(other)).isEqualTo(new Receipts.Committed("kept"));
        }

        @Test
        void anAbortFreesTheLocksAndTheConnectionOfAThreadThatHangs() throws Exception {
            var release = new CountDownLatch(1);
            List<Future<?>> hanging = new ArrayList<>();
            for (int call = 0; call < 4; call++) {
                var abort = new CompletableFuture<Runnable>();
                var locked = new AtomicBoolean();
                StepContext step =
                        Proxies.of(StepContext.class, (method, arguments) -> abort.complete((Runnable) arguments[0]));
                hanging.add(threads.submit(() -> AbortScope.during(step, () -> {
                    transactions.manager().begin();
                    execute("INSERT INTO work VALUES ('a')");
                    locked.set(true);
                    release.await();
                    transactions.commit();
                    return true;
                })));
                await().untilTrue(locked);
                abort.get().run();
            }

            assertThat(commit(id("a"), 0, "done")).isTrue();
            release.countDown();
            hanging.forEach(late -> assertThatThrownBy(late::get).isInstanceOf(ExecutionException.class));
            assertThat(rowsOfWork()).isOne();
        }

        private boolean commit(Receipts.Id id, long fence, String receipt) throws Exception {
            transactions.manager().begin();
            try {
                execute("INSERT INTO work VALUES ('" + id.call() + "')");
                receipts.write(database, new Try(id, fence), receipt);
            } catch (SQLException e) {
                transactions.rollback();
                return false;
            }
            transactions.commit();
            return true;
        }

        private Receipts.Id id(String call) {
            return new Receipts.Id(database.id().stored(), "run", call);
        }

        private void execute(String sql) throws SQLException {
            try (Connection connection = database.transactional().getConnection()) {
                connection.createStatement().execute(sql);
            }
        }

        private int rowsOfWork() throws SQLException {
            try (Connection connection = database.direct().getConnection();
                    ResultSet row = connection.createStatement().executeQuery("SELECT count(*) FROM work")) {
                row.next();
                return row.getInt(1);
            }
        }

        private static Transactions narayana() {
            System.setProperty("CoordinatorEnvironmentBean.transactionStatusManagerEnable", "false");
            System.setProperty(
                    "CoreEnvironmentBean.processImplementationClassName",
                    "com.arjuna.ats.internal.arjuna.utils.UuidProcessId");
            System.setProperty("ObjectStoreEnvironmentBean.objectStoreDir", "target/transactions");
            return new Transactions(TransactionManagerImple::new, TransactionSynchronizationRegistryImple::new);
        }
    }
}
