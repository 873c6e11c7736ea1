package dev.mortise.core.store.jdbc.feed;

import dev.mortise.core.store.ChangeFeed;
import dev.mortise.core.store.codec.Codec;
import dev.mortise.core.store.jdbc.sql.Database;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Notices in a table, which every node reads twenty times a second. Each node numbers its own rows, since numbers that the
 * database gave would not be committed in order. They can hold a model's words, so they are deleted within seconds.
 */
final class PollingChannel implements NoticeChannel {
    private static final long POLL_MILLIS = 50;
    private static final Duration KEPT = Duration.ofSeconds(2);

    private final Database database;
    private final String node = UUID.randomUUID().toString();
    private long sent;
    private Instant nextDeletion = Instant.MIN;
    private Map<String, Long> lastRead = Map.of();

    PollingChannel(Database database) {
        this.database = database;
    }

    @Override
    public void send(List<ChangeFeed.Notice> notices) {
        Instant now = Instant.now();
        if (!notices.isEmpty()) {
            long number = ++sent;
            byte[] body = Codec.encode(notices);
            database.change(sql -> sql.update(
                    "INSERT INTO mortise_notices (node, number, sent_at, body) VALUES (?, ?, ?, ?)",
                    node,
                    number,
                    now,
                    body));
        }
        if (now.isAfter(nextDeletion)) {
            nextDeletion = now.plus(KEPT);
            deleteBefore(now.minus(KEPT));
        }
    }

    @Override
    public List<ChangeFeed.Notice> receive() throws InterruptedException {
        Thread.sleep(POLL_MILLIS);
        return database.read(sql -> {
            Map<String, Long> latest = new HashMap<>();
            sql.list(
                            "SELECT node, max(number) FROM mortise_notices WHERE node <> ? GROUP BY node",
                            row -> Map.entry(row.getString(1), row.getLong(2)),
                            node)
                    .forEach(last -> latest.put(last.getKey(), last.getValue()));
            List<ChangeFeed.Notice> notices = new ArrayList<>();
            for (Map.Entry<String, Long> last : latest.entrySet()) {
                long read = lastRead.getOrDefault(last.getKey(), 0L);
                if (last.getValue() > read) {
                    sql.list(
                                    "SELECT body FROM mortise_notices WHERE node = ? AND number > ? AND number <= ? ORDER BY number",
                                    row -> List.of(Codec.decode(row.getBytes(1), ChangeFeed.Notice[].class)),
                                    last.getKey(),
                                    read,
                                    last.getValue())
                            .forEach(notices::addAll);
                }
            }
            lastRead = latest;
            return notices;
        });
    }

    /** Any node deletes any other's, which may have died. It does so by key, since a scan would wait for a node that has frozen. */
    private void deleteBefore(Instant time) {
        List<List<Object>> old = database.read(sql -> sql.list(
                "SELECT node, number FROM mortise_notices WHERE sent_at < ?",
                row -> List.of(row.getString(1), row.getLong(2)),
                time));
        if (!old.isEmpty()) {
            database.change(sql -> sql.updateAll("DELETE FROM mortise_notices WHERE node = ? AND number = ?", old));
        }
    }
}
