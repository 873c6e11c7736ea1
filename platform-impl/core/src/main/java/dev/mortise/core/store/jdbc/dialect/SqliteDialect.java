package dev.mortise.core.store.jdbc.dialect;

import dev.mortise.core.store.jdbc.sql.Dialect;
import dev.mortise.core.store.jdbc.sql.ErrorKind;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.sql.SQLException;
import java.util.Map;
import javax.sql.DataSource;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;

/** SQLite. Its one file has one writer at a time, so it locks no rows. A {@link FolderLock} keeps other servers away. */
final class SqliteDialect implements Dialect {
    static final int BUSY_MILLIS = 10_000;

    /** Enough for our own reads to end. No commit is made meanwhile. */
    private static final int SCRUB_BUSY_MILLIS = 20;

    @Override
    public Map<String, String> placeholders(Sql sql) {
        return Map.of("bytes", "BLOB", "serial", "INTEGER PRIMARY KEY AUTOINCREMENT");
    }

    @Override
    public ErrorKind kindOf(SQLException error) {
        return switch (SQLiteErrorCode.getErrorCode(error.getErrorCode() & 0xFF)) {
            case SQLITE_IOERR, SQLITE_FULL, SQLITE_READONLY, SQLITE_CANTOPEN, SQLITE_NOTADB -> ErrorKind.OUTAGE;
            case SQLITE_TOOBIG -> ErrorKind.BAD_VALUE;
            default -> ErrorKind.standard(error);
        };
    }

    @Override
    public void lockStore(Sql writer, DataSource pool, boolean shared) {}

    @Override
    public void unlockStore(Sql writer, boolean shared) {}

    /** A transaction that read first could not wait for another program's write to end. */
    @Override
    public String begin() {
        return "BEGIN IMMEDIATE";
    }

    @Override
    public String forUpdate() {
        return "";
    }

    @Override
    public String forUpdateSkipLocked() {
        return "";
    }

    /** {@code secure_delete} zeroes the pages, but their old images stay in the log until it is emptied. */
    @Override
    public boolean scrub(Sql writer) throws SQLException {
        SQLiteConnection connection = writer.connection().unwrap(SQLiteConnection.class);
        connection.setBusyTimeout(SCRUB_BUSY_MILLIS);
        try {
            return writer.number("PRAGMA wal_checkpoint(TRUNCATE)") == 0;
        } finally {
            connection.setBusyTimeout(BUSY_MILLIS);
        }
    }
}
