package dev.mortise.core.store.jdbc.dialect;

import dev.mortise.core.store.jdbc.sql.Dialect;
import dev.mortise.core.store.jdbc.sql.ErrorKind;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * MariaDB and MySQL.
 *
 * @param binaryProtocol whether the driver is known to send bytes as they are; as text they can take twice the room
 */
record MySqlDialect(boolean binaryProtocol) implements Dialect {
    private static final int DUPLICATE_KEY = 1062;

    /** Out of disk, an error of the storage engine, shut down, killed, and a replica that takes no writes. */
    private static final Set<Integer> OUTAGES = Set.of(3, 1021, 1030, 1053, 1114, 1290, 1792, 1836, 1927, 4031);

    /** Too large for a packet or a column, and text that is not valid. */
    private static final Set<Integer> BAD_VALUES = Set.of(1153, 1366, 1406);

    /** What a statement needs besides its binary values. */
    private static final int ROOM_FOR_TEXT = 64 << 10;

    @Override
    public List<String> migrations() {
        return List.of("mysql/V2__format_2.sql");
    }

    /** Every other collation takes names for the same that differ in case, in accent or in trailing spaces. */
    @Override
    public Map<String, String> placeholders(Sql sql) throws SQLException {
        String collation =
                sql.texts("SELECT version()").get(0).contains("MariaDB") ? "utf8mb4_nopad_bin" : "utf8mb4_0900_bin";
        return Map.of("options", "ENGINE = InnoDB ROW_FORMAT = DYNAMIC CHARACTER SET utf8mb4 COLLATE " + collation);
    }

    @Override
    public ErrorKind kindOf(SQLException error) {
        if (OUTAGES.contains(error.getErrorCode())) {
            return ErrorKind.OUTAGE;
        }
        return BAD_VALUES.contains(error.getErrorCode()) ? ErrorKind.BAD_VALUE : ErrorKind.standard(error);
    }

    /**
     * Under the default isolation, a transaction would not see what another node has just committed. Outside strict mode, a long
     * name would be cut. The timeout frees the locks of a server that has frozen, or has gone without a word.
     */
    @Override
    public void lockStore(Sql writer, DataSource pool, boolean shared) throws SQLException {
        MySqlStoreLock.take(writer, shared);
        writer.connection().setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        writer.execute(
                "SET SESSION wait_timeout = 5, sql_mode = CONCAT_WS(',', NULLIF(@@sql_mode, ''), 'STRICT_ALL_TABLES')");
    }

    @Override
    public void unlockStore(Sql writer, boolean shared) throws SQLException {
        MySqlStoreLock.release(writer);
        writer.execute("SET SESSION wait_timeout = DEFAULT, sql_mode = DEFAULT");
    }

    @Override
    public long largestStatement(Sql sql) throws SQLException {
        return sql.number("SELECT @@max_allowed_packet") / (binaryProtocol ? 1 : 2) - ROOM_FOR_TEXT;
    }

    /** {@code INSERT IGNORE} would ignore other errors too. Here a failed statement leaves its transaction open. */
    @Override
    public boolean insertIfAbsent(Sql sql, String insert, @Nullable Object... values) throws SQLException {
        try {
            return sql.update(insert, values) > 0;
        } catch (SQLException e) {
            if (e.getErrorCode() == DUPLICATE_KEY) {
                return false;
            }
            throw e;
        }
    }

    @Override
    public String upsert(String insert, String key, String column) {
        return insert + " ON DUPLICATE KEY UPDATE " + column + " = VALUES(" + column + ")";
    }

    @Override
    public long insertNumbered(Sql sql, String insert, @Nullable Object... values) throws SQLException {
        sql.update(insert, values);
        return sql.number("SELECT LAST_INSERT_ID()");
    }
}
