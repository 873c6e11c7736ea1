package dev.mortise.core.store.jdbc;

import static dev.mortise.core.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.zaxxer.hikari.HikariDataSource;
import dev.mortise.core.store.ChangeFeed;
import dev.mortise.core.store.Store;
import dev.mortise.core.store.jdbc.sql.Sql;
import jakarta.json.JsonValue;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("services")
class PoolerTest {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private PgBouncer pooler;

    @BeforeEach
    void prepare(@TempDir Path folder) throws Exception {
        pooler = new PgBouncer(folder);
    }

    @AfterEach
    void stop() throws SQLException {
        threads.shutdownNow();
        pooler.close();
    }

    @ParameterizedTest
    @CsvSource({
        "transaction, 1, 0",
        "transaction, 1, 1",
        "transaction, 2, 0",
        "transaction, 2, 1",
        "transaction, 5, 1",
        "statement, 1, 0"
    })
    void anIdlePoolThatSharesSessionsIsRefusedAndKeepsNoLock(String mode, int size, int inTurn) throws Exception {
        pooler.start("pool_mode = " + mode, "default_pool_size = " + size, "server_round_robin = " + inTurn);
        if (size > 1) {
            fillPool(size);
        }

        assertRefused(() -> JdbcStore.at(pooler.url(), false));
        assertRefused(() -> JdbcStore.at(pooler.url(), true));
        try (var ofTheServer = new HikariDataSource()) {
            ofTheServer.setJdbcUrl(pooler.url());
            assertRefused(() -> JdbcStore.on(ofTheServer, false));
        }

        try (Store direct = JdbcStore.at(pooler.directUrl(), false)) {
            assertThat(direct.server().markStarted()).isFalse();
        }
    }

    @Test
    void aPoolThatOthersKeepBusyIsRefusedEveryTime() throws Exception {
        pooler.start("pool_mode = transaction", "default_pool_size = 4");
        var done = new AtomicBoolean();
        List<Future<?>> others = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            others.add(threads.submit(() -> {
                try (Sql sql = connect(pooler.url() + "&prepareThreshold=0")) {
                    while (!done.get()) {
                        sql.list("SELECT pg_sleep(random() / 500)", row -> true);
                    }
                }
                return true;
            }));
        }

        for (int i = 0; i < 20; i++) {
            assertRefused(() -> JdbcStore.at(pooler.url(), false));
        }

        done.set(true);
        for (Future<?> other : others) {
            other.get();
        }
    }

    @Test
    void inSessionModeTheLockHoldsAndGoesWithItsServer() throws Exception {
        pooler.start("pool_mode = session");

        try (Store first = JdbcStore.at(pooler.url(), false)) {
            first.server().markStarted();
            assertThatThrownBy(() -> JdbcStore.at(pooler.url(), false)).hasMessageContaining("Another server");
        }
        try (Store next = JdbcStore.at(pooler.url(), false)) {
            assertThat(next.server().markStarted()).isTrue();
        }
    }

    @Test
    void inSessionModeNodesHearEachOther() throws Exception {
        pooler.start("pool_mode = session");
        var notice = new ChangeFeed.Notice("test", "run", 1, JsonValue.EMPTY_JSON_OBJECT);
        List<ChangeFeed.Notice> heard = new CopyOnWriteArrayList<>();

        try (Store one = JdbcStore.at(pooler.url(), true);
                Store other = JdbcStore.at(pooler.url(), true);
                var sender = one.changes();
                var receiver = other.changes()) {
            sender.start(threads, own -> {});
            receiver.start(threads, heard::add);
            eventually(() -> {
                sender.send(notice);
                return heard.contains(notice);
            });
        }
    }

    @Test
    void aPoolerThatComesBackInTransactionModeGetsNoWritesUntilThatIsMended() throws Exception {
        pooler.start("pool_mode = session");
        try (Store database = JdbcStore.at(pooler.url(), false)) {
            pooler.start("pool_mode = transaction");
            eventually(() -> catchThrowable(() -> database.server().setScheduler("any"))
                    .getMessage()
                    .contains("pool_mode = session"));

            pooler.start("pool_mode = session");
            eventually(() -> catchThrowable(() -> database.server().setScheduler("any")) == null);
        }
    }

    /** Transactions side by side make the pooler open a session for each. */
    private void fillPool(int size) throws SQLException {
        try (Sql sql = connect(pooler.url())) {
            sql.update("BEGIN");
            if (size > 1) {
                fillPool(size - 1);
            }
            sql.update("COMMIT");
        }
    }

    private static Sql connect(String url) throws SQLException {
        return new Sql(DriverManager.getConnection(url));
    }

    private static void assertRefused(Callable<Store> open) {
        assertThatThrownBy(() -> open.call().close())
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContainingAll("mortise.store.url", "PgBouncer", "transaction", "pool_mode = session");
    }
}
