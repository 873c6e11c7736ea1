package dev.mortise.core.store.jdbc.dialect;

import com.zaxxer.hikari.HikariDataSource;
import dev.mortise.core.store.jdbc.sql.Dialect;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import javax.sql.DataSource;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteDataSource;

/** A file in a folder that this server holds a lock on. */
public final class SqliteDialect implements Dialect {
    public static final String FILE = "mortise.db";
    private static final int READERS = 4;
    private static final int BUSY_MILLIS = 10_000;

    /** Enough for our own reads to end. No commit is made meanwhile. */
    private static final int BUSY_MILLIS_OF_A_SCRUB = 20;

    private final FolderLock lock;
    private final SQLiteDataSource source;
    private final HikariDataSource pool = new HikariDataSource();

    public SqliteDialect(Path folder) throws IOException {
        lock = FolderLock.on(Files.createDirectories(folder));
        var config = new SQLiteConfig();
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
        config.setBusyTimeout(BUSY_MILLIS);
        config.setGetGeneratedKeys(false);
        source = new SQLiteDataSource(config);
        source.setUrl("jdbc:sqlite:" + folder.resolve(FILE).toUri());
        pool.setDataSource(source);
        pool.setPoolName("mortise-store");
        pool.setMaximumPoolSize(READERS);
        pool.setMinimumIdle(1);
    }

    @Override
    public DataSource pool() {
        return pool;
    }

    @Override
    public Sql connect() throws SQLException {
        return new Sql(source.getConnection());
    }

    @Override
    public Sql openWriter() throws SQLException {
        return connect();
    }

    @Override
    public void closeWriter(Sql writer) throws SQLException {
        writer.close();
    }

    @Override
    public Map<String, String> types() {
        return Map.of("bytes", "BLOB", "serial", "INTEGER PRIMARY KEY AUTOINCREMENT");
    }

    /** {@code secure_delete} zeroes the pages, but their old images stay in the log until it is emptied. */
    @Override
    public boolean scrub(Sql writer) throws SQLException {
        SQLiteConnection connection = writer.connection().unwrap(SQLiteConnection.class);
        connection.setBusyTimeout(BUSY_MILLIS_OF_A_SCRUB);
        try {
            return writer.list("PRAGMA wal_checkpoint(TRUNCATE)", row -> row.getInt(1) == 0)
                    .get(0);
        } finally {
            connection.setBusyTimeout(BUSY_MILLIS);
        }
    }

    @Override
    public void close() {
        try (lock) {
            pool.close();
        }
    }
}
