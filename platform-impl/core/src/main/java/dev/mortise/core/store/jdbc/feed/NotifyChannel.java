package dev.mortise.core.store.jdbc.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.core.store.ChangeFeed;
import dev.mortise.core.store.codec.Codec;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** Notices by PostgreSQL's {@code LISTEN} and {@code NOTIFY}, on a connection for each. */
final class NotifyChannel implements NoticeChannel {
    private static final Logger LOG = Logger.getLogger(NotifyChannel.class.getName());
    private static final int LARGEST_PAYLOAD = 7_999;
    private static final int WAIT_MILLIS = 500;
    private static final String CHANNEL = "'mortise_' || md5(current_schema())";

    private final Database database;
    private final String node = UUID.randomUUID().toString();
    private long sent;
    private @Nullable Sql sender;
    private @Nullable Sql receiver;

    /** PostgreSQL merges equal payloads, which the number prevents. */
    record Envelope(String node, long number, ChangeFeed.Notice notice) {}

    NotifyChannel(Database database) {
        this.database = database;
    }

    @Override
    public void send(List<ChangeFeed.Notice> notices) throws SQLException {
        if (sender == null) {
            sender = database.connect();
        }
        String[] payloads = notices.stream()
                .map(notice -> Codec.encode(new Envelope(node, sent++, notice)))
                .filter(bytes -> bytes.length <= LARGEST_PAYLOAD)
                .map(bytes -> new String(bytes, UTF_8))
                .toArray(String[]::new);
        if (payloads.length > 0) {
            sender.exists("SELECT pg_notify(" + CHANNEL + ", payload) FROM unnest(?) payload", (Object) payloads);
        }
    }

    @Override
    public List<ChangeFeed.Notice> receive() throws SQLException {
        if (receiver == null) {
            receiver = database.connect();
            receiver.execute("LISTEN " + receiver.texts("SELECT " + CHANNEL).get(0));
        }
        return Stream.of(receiver.connection().unwrap(PGConnection.class).getNotifications(WAIT_MILLIS))
                .map(notification -> Codec.decode(notification.getParameter().getBytes(UTF_8), Envelope.class))
                .filter(envelope -> !envelope.node().equals(node))
                .map(Envelope::notice)
                .toList();
    }

    @Override
    public void resetSender() {
        close(sender);
        sender = null;
    }

    @Override
    public void resetReceiver() {
        close(receiver);
        receiver = null;
    }

    private static void close(@Nullable Sql sql) {
        try {
            if (sql != null) {
                sql.close();
            }
        } catch (SQLException e) {
            LOG.log(Level.FINE, "A connection for notices did not close cleanly", e);
        }
    }
}
