package dev.mortise.core.store.jdbc.dialect;

import dev.mortise.core.json.Digests;
import dev.mortise.core.store.jdbc.sql.Dialect;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Keeps a store to one server, or to the nodes of a cluster, with named locks. Those cannot be shared, so each node takes one
 * of its own. Whoever comes takes a lock first and then looks for the other kind, so of two that come at once, one sees the other.
 */
final class MySqlStoreLock {
    private static final int MAX_NODES = 256;

    /** The database may need a moment to notice that a lock's last holder has died. */
    private static final int TRIES = 10;

    private MySqlStoreLock() {}

    static void take(Sql writer, boolean shared) throws SQLException {
        String database = writer.first(
                        "SELECT DATABASE() FROM DUAL WHERE DATABASE() IS NOT NULL", row -> row.getString(1))
                .orElseThrow(() -> new IllegalStateException(
                        "mortise.store.url names no database. Add one, as in jdbc:mariadb://HOST/DATABASE."));
        // A lock's name holds for the whole server, and has at most 64 characters.
        String prefix = "mortise:" + Digests.of(database) + ":";
        List<String> alone = List.of(prefix + "alone");
        List<String> nodes =
                IntStream.range(0, MAX_NODES).mapToObj(node -> prefix + node).toList();
        for (int tries = 0; tries < TRIES; tries++) {
            if (takeOneOf(shared ? nodes : alone, writer) && areFree(shared ? alone : nodes, writer)) {
                return;
            }
            release(writer);
            writer.execute("DO SLEEP(0.2)");
        }
        throw Dialect.inUse("the store in the database '" + database + "'");
    }

    static void release(Sql writer) throws SQLException {
        writer.execute("DO RELEASE_ALL_LOCKS()");
    }

    private static boolean takeOneOf(List<String> names, Sql writer) throws SQLException {
        for (String name : names) {
            if (writer.number("SELECT GET_LOCK(?, 0)", name) == 1) {
                return true;
            }
        }
        return false;
    }

    private static boolean areFree(List<String> names, Sql writer) throws SQLException {
        String all = String.join(" AND ", Collections.nCopies(names.size(), "IS_FREE_LOCK(?)"));
        return writer.number("SELECT " + all, names.toArray()) == 1;
    }
}
