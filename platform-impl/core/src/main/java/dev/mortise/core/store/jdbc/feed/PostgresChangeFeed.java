package dev.mortise.core.store.jdbc.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.core.store.codec.Codec;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.Sql;
import jakarta.json.JsonObject;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

/**
 * Short messages between the nodes of a shared store, by {@code LISTEN} and {@code NOTIFY}. One node's arrive in order,
 * or not at all.
 */
public final class PostgresChangeFeed implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(PostgresChangeFeed.class.getName());
    private static final int LONGEST_QUEUE = 16_384;
    private static final int LARGEST_PAYLOAD = 7_999;
    private static final int PATIENCE_MILLIS = 500;
    private static final String CHANNEL = "SELECT 'mortise_' || md5(current_schema())";

    private final Database database;
    private final String node = UUID.randomUUID().toString();
    private final BlockingQueue<Notice> outgoing = new ArrayBlockingQueue<>(LONGEST_QUEUE);
    private long sent;
    private volatile boolean closed;

    /** Something about a run, when its last fact had this sequence number. */
    public record Notice(String type, String runId, long seq, JsonObject data) {}

    /** PostgreSQL merges equal payloads, which the number prevents. */
    record Envelope(String node, long number, Notice notice) {}

    private interface Duty {
        void on(Sql sql, String channel) throws SQLException, InterruptedException;
    }

    public PostgresChangeFeed(Database database) {
        this.database = database;
    }

    /** Passes the other nodes' notices to the listener, on one thread. */
    public void start(Executor threads, Consumer<Notice> listener) {
        threads.execute(() -> keep(this::transmit));
        threads.execute(() -> keep((sql, channel) -> receive(sql, channel, listener)));
    }

    /** Returns at once. A notice is dropped if too many wait, or if it is larger than PostgreSQL allows. */
    public void send(Notice notice) {
        var unused = outgoing.offer(notice);
    }

    @Override
    public void close() {
        closed = true;
    }

    private void keep(Duty duty) {
        try {
            while (!closed) {
                try (Sql sql = database.connect()) {
                    duty.on(sql, sql.list(CHANNEL, row -> row.getString(1)).get(0));
                } catch (SQLException | RuntimeException e) {
                    LOG.log(Level.FINE, "Notices are lost until there is a new connection", e);
                    Thread.sleep(PATIENCE_MILLIS);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void transmit(Sql sql, String channel) throws SQLException, InterruptedException {
        while (!closed || !outgoing.isEmpty()) {
            Notice first = outgoing.poll(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
            if (first != null) {
                List<Notice> batch = new ArrayList<>(List.of(first));
                outgoing.drainTo(batch);
                String[] payloads = batch.stream()
                        .map(notice -> Codec.encode(new Envelope(node, sent++, notice)))
                        .filter(bytes -> bytes.length <= LARGEST_PAYLOAD)
                        .map(bytes -> new String(bytes, UTF_8))
                        .toArray(String[]::new);
                sql.list("SELECT pg_notify(?, payload) FROM unnest(?) payload", row -> true, channel, payloads);
            }
        }
    }

    private void receive(Sql sql, String channel, Consumer<Notice> listener) throws SQLException {
        sql.update("LISTEN " + channel);
        PGConnection connection = sql.connection().unwrap(PGConnection.class);
        while (!closed) {
            for (PGNotification notification : connection.getNotifications(PATIENCE_MILLIS)) {
                Envelope envelope = Codec.decode(notification.getParameter().getBytes(UTF_8), Envelope.class);
                if (!envelope.node().equals(node)) {
                    listener.accept(envelope.notice());
                }
            }
        }
    }
}
