package dev.mortise.jakarta.data;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.hsqldb.jdbc.JDBCDriver;
import org.jspecify.annotations.Nullable;

/**
 * HSQLDB in a folder, with each commit synced to disk. It takes no lock on the folder, since the store's lock already keeps a second
 * server out of the home, and its own would hold up the start after a crash.
 */
final class EmbeddedDatabase implements ConnectionSupplier, AutoCloseable {
    private static final Map<String, String> PROPERTIES = Map.of(
            "user", "SA",
            "hsqldb.write_delay", "false",
            "hsqldb.lock_file", "false",
            "hsqldb.tx", "mvcc",
            "hsqldb.tx_interrupt_rollback", "true",
            // The default would keep all rows on the heap.
            "hsqldb.default_table_type", "cached",
            // An interrupt closes a channel, for every thread.
            "hsqldb.nio_data_file", "false",
            // Warnings go to the server's log.
            "hsqldb.extlog", "2",
            // Allows TEXT, SERIAL and the like in scripts.
            "sql.syntax_pgs", "true");

    private static final Pattern FOR_UPDATE = Pattern.compile("(?i)\\sfor\\s+update(\\s+of\\s[\\w\\s.,]+)?\\s*$");

    private final Path folder;
    private final Logger engineLog;
    private final Handler diskFailures = new DiskFailures();
    private volatile @Nullable Throwable diskFailure;

    private EmbeddedDatabase(Path folder, String uniqueName) {
        this.folder = folder;
        engineLog = Logger.getLogger("hsqldb.db." + uniqueName + ".ENGINE");
        engineLog.addHandler(diskFailures);
    }

    static EmbeddedDatabase in(Path folder) throws SQLException {
        try (Connection connection = connect(folder);
                Statement statement = connection.createStatement()) {
            // A change to the schema waits for every open transaction, so these are not left until they are needed.
            statement.execute("CREATE TABLE IF NOT EXISTS mortise_lock (taken INTEGER)");
            statement.execute(
                    "INSERT INTO mortise_lock SELECT 0 FROM (VALUES 0) WHERE NOT EXISTS (SELECT * FROM mortise_lock)");
            ReceiptTable.ensure(connection);
            try (ResultSet name = statement.executeQuery("CALL DATABASE_NAME()")) {
                name.next();
                return new EmbeddedDatabase(folder, name.getString(1));
            }
        }
    }

    @Override
    public Connection get() throws SQLException {
        requireSoundDisk();
        Connection connection = connect(folder);
        return InterceptedConnection.of(connection, call -> {
            if (call.arguments().length > 0
                    && (call.isExecution() || call.isOnConnection("prepareStatement"))
                    && call.arguments()[0] instanceof String sql
                    && FOR_UPDATE.matcher(sql).find()) {
                takeLock(connection);
                call.arguments()[0] = FOR_UPDATE.matcher(sql).replaceFirst("");
            }
            Object result = call.proceed();
            if (call.isExecution() || call.isOnConnection("commit")) {
                requireSoundDisk();
            }
            return result;
        });
    }

    @Override
    public void close() throws SQLException {
        try (Connection connection = connect(folder);
                Statement statement = connection.createStatement()) {
            statement.execute(diskFailure == null ? "SHUTDOWN" : "SHUTDOWN IMMEDIATELY");
        } finally {
            engineLog.removeHandler(diskFailures);
        }
    }

    /** HSQLDB locks nothing for FOR UPDATE. So all transactions that ask for it take turns on one row. */
    private static void takeLock(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate("UPDATE mortise_lock SET taken = 0");
        }
    }

    private void requireSoundDisk() throws SQLException {
        Throwable failure = diskFailure;
        if (failure != null) {
            throw new SQLException(
                    "The embedded database could not write to " + folder + ". Make room there, and restart the server.",
                    failure);
        }
    }

    private static Connection connect(Path folder) throws SQLException {
        var properties = new Properties();
        properties.putAll(PROPERTIES);
        return JDBCDriver.getConnection("jdbc:hsqldb:file:" + folder.resolve("database"), properties);
    }

    /** When it cannot write a commit to disk, HSQLDB only logs that, and reports success. */
    private final class DiskFailures extends Handler {
        @Override
        public void publish(LogRecord entry) {
            if (entry.getLevel().intValue() >= Level.WARNING.intValue() && entry.getThrown() != null) {
                diskFailure = entry.getThrown();
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
