package dev.mortise.core.store.jdbc.dialect;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/**
 * Refuses a pooler that passes PostgreSQL's sessions from client to client, as PgBouncer does in transaction and statement mode.
 * Locks, {@code SET} and {@code LISTEN} belong to a session, so behind it they would seem to work and do nothing.
 *
 * <p>No pooler tells its clients its mode, so this watches which process answers. A pooler that hands out its sessions in turn
 * gives one client several. One that prefers the latest, or has only one, gives two clients the same.
 */
final class PoolerCheck {
    /** One round decides on an idle pool. On a busy one, other clients can hide the sharing for a round by chance. */
    private static final int ROUNDS = 8;

    private PoolerCheck() {}

    /** It prepares no statement, since that too would stay behind in a shared session. */
    static void requireOwnSession(Connection writer, DataSource others) throws SQLException {
        try (Statement own = writer.createStatement();
                Connection reader = others.getConnection();
                Statement other = reader.createStatement()) {
            // Some proxies give a client a session of its own only once it has set something.
            own.execute("SET mortise.writer = on");
            int session = process(own);
            for (int round = 0; round < ROUNDS; round++) {
                if (process(own) != session || process(other) == session) {
                    throw new IllegalStateException(
                            "mortise.store.url leads to a connection pooler in transaction or statement mode, such as PgBouncer."
                                    + " Behind it, the lock that keeps a second server from the store would not hold."
                                    + " Connect to PostgreSQL directly, or through a pool with pool_mode = session.");
                }
            }
        }
    }

    private static int process(Statement statement) throws SQLException {
        try (ResultSet row = statement.executeQuery("SELECT pg_backend_pid()")) {
            row.next();
            return row.getInt(1);
        }
    }
}
