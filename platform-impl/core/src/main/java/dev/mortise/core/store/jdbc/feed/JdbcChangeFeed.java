package dev.mortise.core.store.jdbc.feed;

import dev.mortise.core.store.ChangeFeed;
import dev.mortise.core.store.jdbc.sql.Database;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Sends and receives notices on two threads of its own, so that no run waits for it. */
public final class JdbcChangeFeed implements ChangeFeed {
    private static final Logger LOG = Logger.getLogger(JdbcChangeFeed.class.getName());
    private static final int LONGEST_QUEUE = 16_384;
    private static final int LARGEST_BATCH = 256;
    private static final int PAUSE_MILLIS = 500;

    private final NoticeChannel channel;
    private final BlockingQueue<Notice> outgoing = new ArrayBlockingQueue<>(LONGEST_QUEUE);
    private volatile boolean closed;

    private interface Round {
        void run() throws SQLException, InterruptedException;
    }

    private JdbcChangeFeed(NoticeChannel channel) {
        this.channel = channel;
    }

    /** For PostgreSQL through the driver that Mortise brings. */
    public static ChangeFeed notifying(Database database) {
        return new JdbcChangeFeed(new NotifyChannel(database));
    }

    /** For any database. */
    public static ChangeFeed polling(Database database) {
        return new JdbcChangeFeed(new PollingChannel(database));
    }

    @Override
    public boolean hasOtherWriters() {
        return true;
    }

    @Override
    public void start(Executor threads, Consumer<Notice> listener) {
        threads.execute(() -> repeat(this::sendNext, channel::resetSender));
        threads.execute(() -> repeat(() -> channel.receive().forEach(listener), channel::resetReceiver));
    }

    @Override
    public void send(Notice notice) {
        var unused = outgoing.offer(notice);
    }

    @Override
    public void close() {
        closed = true;
    }

    private void sendNext() throws SQLException, InterruptedException {
        List<Notice> batch = new ArrayList<>();
        Optional.ofNullable(outgoing.poll(PAUSE_MILLIS, TimeUnit.MILLISECONDS)).ifPresent(batch::add);
        outgoing.drainTo(batch, LARGEST_BATCH);
        if (!batch.isEmpty() || !closed) {
            channel.send(batch);
        }
    }

    private void repeat(Round round, Runnable reset) {
        try {
            while (!closed) {
                try {
                    round.run();
                } catch (SQLException | RuntimeException e) {
                    LOG.log(Level.FINE, "Notices are lost until there is a new connection", e);
                    reset.run();
                    Thread.sleep(PAUSE_MILLIS);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            reset.run();
        }
    }
}
