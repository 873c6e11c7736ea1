package dev.mortise.core.rig;

import dev.mortise.core.store.jdbc.dialect.PostgresDialect;
import dev.mortise.core.store.jdbc.dialect.SqliteDialect;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.Dialect;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Assertions;

/** A real, empty store that can be opened again and again, and made to fail at a chosen commit. */
public final class TestStore {
    private final Callable<Dialect> backend;
    private final AtomicInteger commits = new AtomicInteger();
    private volatile int failAt = -1;
    private volatile boolean landsFirst;
    private volatile boolean down;

    private TestStore(Callable<Dialect> backend) {
        this.backend = backend;
    }

    public static TestStore sqlite(Path folder) {
        return new TestStore(() -> new SqliteDialect(folder));
    }

    /** A new schema in the database that MORTISE_TEST_POSTGRES names. */
    public static TestStore postgres() {
        String url = newSchema();
        return new TestStore(() -> new PostgresDialect(url, false));
    }

    /** One node's way to a store that others use too. */
    public static TestStore shared(String url) {
        return new TestStore(() -> new PostgresDialect(url, true));
    }

    /** The URL of a new schema. */
    public static String newSchema() {
        String url = System.getenv("MORTISE_TEST_POSTGRES");
        Assertions.assertNotNull(url, "Set MORTISE_TEST_POSTGRES to a JDBC URL, as .ci/run does");
        String schema = "test_" + UUID.randomUUID().toString().replace("-", "");
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE SCHEMA " + schema);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return url + "&currentSchema=" + schema;
    }

    public Database open() {
        recover();
        try {
            return Database.open(failing(backend.call()));
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    public int commits() {
        return commits.get();
    }

    /** Goes down at the nth commit from now, which is lost or lands unacknowledged. */
    public void failAt(int nth, boolean lands) {
        landsFirst = lands;
        failAt = commits.get() + nth;
    }

    public boolean isDown() {
        return down;
    }

    public void recover() {
        failAt = -1;
        down = false;
    }

    private Dialect failing(Dialect real) {
        return proxy(
                Dialect.class,
                (self, method, arguments) -> method.getName().equals("openWriter")
                        ? new Sql(failing(real.openWriter().connection()))
                        : invoke(real, method, arguments));
    }

    private Connection failing(Connection real) {
        return proxy(Connection.class, (self, method, arguments) -> {
            Object result = invoke(real, method, arguments);
            return result instanceof PreparedStatement statement && arguments[0].equals("COMMIT")
                    ? failing(statement)
                    : result;
        });
    }

    private PreparedStatement failing(PreparedStatement commit) {
        return proxy(PreparedStatement.class, (self, method, arguments) -> {
            if (method.getName().equals("executeUpdate") && (down || commits.incrementAndGet() == failAt)) {
                if (!down && landsFirst) {
                    commit.executeUpdate();
                }
                down = true;
                throw new SQLException("the test took it away");
            }
            return invoke(commit, method, arguments);
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private static Object invoke(Object target, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
