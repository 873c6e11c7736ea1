package dev.mortise.core.rig;

import dev.mortise.core.store.ChangeFeed;
import dev.mortise.core.store.Store;
import dev.mortise.core.store.jdbc.JdbcStore;
import dev.mortise.core.store.jdbc.dialect.ConnectionSources;
import dev.mortise.core.store.jdbc.feed.JdbcChangeFeed;
import dev.mortise.core.store.jdbc.sql.ConnectionSource;
import dev.mortise.core.store.jdbc.sql.Database;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import javax.sql.DataSource;

/** A real, empty store that can be opened again and again, and made to fail at a chosen commit. */
public final class TestStore {
    /** What a node writes by the clock, at times that no test chooses. */
    private static final Pattern BOOKKEEPING = Pattern.compile("mortise_(leases|due_work|notices)");

    private final Deployment deployment;
    private final Path folder;
    private final String url;
    private final AtomicInteger commits = new AtomicInteger();
    private volatile boolean countsBookkeeping;
    private volatile int failAt = -1;
    private volatile boolean landsFirst;
    private volatile boolean down;

    public TestStore(Deployment deployment, Path folder) {
        this(
                deployment,
                folder,
                deployment.database() == TestDatabase.SQLITE
                        ? null
                        : deployment.database().newUrl());
    }

    private TestStore(Deployment deployment, Path folder, String url) {
        this.deployment = deployment;
        this.folder = folder;
        this.url = url;
    }

    /** Another server's way to the same database, which fails apart from this one. */
    public TestStore again(boolean cluster) {
        return new TestStore(new Deployment(deployment.database(), cluster), folder, url);
    }

    public boolean isShared() {
        return deployment.cluster();
    }

    /** For a server alone, or for the only node of a cluster, which has nobody to send notices to. */
    public Store open() {
        return JdbcStore.of(openDatabase(), isShared() ? () -> true : ChangeFeed.NONE);
    }

    /** For one of several nodes. */
    public Store openWithFeed() {
        Database database = openDatabase();
        return JdbcStore.of(
                database,
                deployment.database() == TestDatabase.POSTGRES
                        ? JdbcChangeFeed.notifying(database)
                        : JdbcChangeFeed.polling(database));
    }

    /** The SQL behind a store that this has opened. */
    public static Database databaseOf(Store store) {
        return ((JdbcStore) store).database();
    }

    public int commits() {
        return commits.get();
    }

    /** For a test whose scheduler decides when a node writes its leases and wake-ups. */
    public void countBookkeeping() {
        countsBookkeeping = true;
    }

    /** Goes down at the nth commit from now, which is lost or lands unacknowledged. */
    public void failAt(int nth, boolean lands) {
        landsFirst = lands;
        failAt = commits.get() + nth;
    }

    public void goDown() {
        down = true;
    }

    public boolean isDown() {
        return down;
    }

    public void recover() {
        failAt = -1;
        down = false;
    }

    private Database openDatabase() {
        recover();
        ConnectionSource real = url != null
                ? ConnectionSources.at(url, isShared())
                : isShared()
                        ? ConnectionSources.ofFile(folder.resolve(ConnectionSources.FILE))
                        : ConnectionSources.inFolder(folder);
        DataSource direct = proxy(
                DataSource.class,
                (self, method, arguments) -> failing((Connection) invoke(real.direct(), method, arguments)));
        return Database.open(new ConnectionSource(real.dialect(), real.pool(), direct, isShared(), real.release()));
    }

    private Connection failing(Connection real) {
        var counts = new AtomicBoolean();
        return proxy(Connection.class, (self, method, arguments) -> {
            Object made = invoke(real, method, arguments);
            if (made instanceof PreparedStatement statement) {
                boolean bookkeeping = BOOKKEEPING.matcher((String) arguments[0]).find();
                return proxy(PreparedStatement.class, (itself, call, values) -> {
                    counts.compareAndSet(
                            false, call.getName().startsWith("execute") && (countsBookkeeping || !bookkeeping));
                    return invoke(statement, call, values);
                });
            }
            return made instanceof Statement statement ? failing(statement, counts) : made;
        });
    }

    private Statement failing(Statement real, AtomicBoolean counts) {
        return proxy(Statement.class, (self, method, arguments) -> {
            if (method.getName().equals("execute") && arguments[0].toString().startsWith("BEGIN")) {
                counts.set(false);
            } else if (method.getName().equals("execute")
                    && arguments[0].equals("COMMIT")
                    && (down || (counts.get() && commits.incrementAndGet() == failAt))) {
                if (!down && landsFirst) {
                    real.execute("COMMIT");
                }
                down = true;
                throw new SQLException("the test took it away");
            }
            return invoke(real, method, arguments);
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
