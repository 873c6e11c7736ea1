package dev.mortise.jakarta.data;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** HSQLDB locks nothing for {@code FOR UPDATE}. So all transactions that ask for it take turns on one row. */
final class EmbeddedLock {
    private static final Pattern FOR_UPDATE = Pattern.compile("(?i)\\sfor\\s+update(\\s+of\\s[\\w\\s.,]+)?[\\s;]*$");

    private final AtomicReference<@Nullable Holder> holder = new AtomicReference<>();

    private record Holder(Thread thread, Connection connection) {}

    static void createRow(Statement statement) throws SQLException {
        statement.execute("CREATE TABLE IF NOT EXISTS mortise_lock (taken INTEGER)");
        statement.execute(
                "INSERT INTO mortise_lock SELECT 0 FROM (VALUES 0) WHERE NOT EXISTS (SELECT * FROM mortise_lock)");
    }

    /** Makes a call of the connection or of its statements, and takes the lock first if the call asks for one. */
    @Nullable
    Object around(Connection connection, InterceptedConnection.Call call) throws Exception {
        if (Stream.of("commit", "rollback", "setAutoCommit", "close", "abort").anyMatch(call::isOnConnection)) {
            forget(connection);
        }
        try {
            if (call.arguments().length > 0
                    && (call.isExecution() || call.isOnConnection("prepareStatement"))
                    && call.arguments()[0] instanceof String sql
                    && FOR_UPDATE.matcher(sql).find()) {
                take(connection);
                call.arguments()[0] = FOR_UPDATE.matcher(sql).replaceFirst("");
            }
            return call.proceed();
        } catch (SQLException e) {
            // The database may have rolled the transaction back.
            forget(connection);
            throw e;
        }
    }

    /**
     * A thread whose suspended transaction holds the row would wait for itself, as in a {@code REQUIRES_NEW} method or a table
     * generator. It has its turn already.
     */
    private void take(Connection connection) throws SQLException {
        Holder current = holder.get();
        if (current != null && current.thread().equals(Thread.currentThread())) {
            return;
        }
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate("UPDATE mortise_lock SET taken = 0");
        }
        if (!connection.getAutoCommit()) {
            holder.set(new Holder(Thread.currentThread(), connection));
        }
    }

    private void forget(Connection connection) {
        holder.updateAndGet(current -> current != null && current.connection().equals(connection) ? null : current);
    }
}
