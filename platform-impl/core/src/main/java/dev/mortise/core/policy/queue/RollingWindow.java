package dev.mortise.core.policy.queue;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;

/** At most so many starts in any stretch of time. Times are in nanoseconds, and it is not thread-safe. */
final class RollingWindow {
    private final int limit;
    private final long length;
    private final Deque<Long> starts = new ArrayDeque<>();

    RollingWindow(int limit, Duration length) {
        this.limit = limit;
        this.length = TimeUnit.NANOSECONDS.convert(length);
    }

    long delay(long now) {
        while (!starts.isEmpty() && now - starts.getFirst() >= length) {
            starts.removeFirst();
        }
        return starts.size() < limit ? 0 : length - (now - starts.getFirst());
    }

    void started(long now) {
        starts.addLast(now);
    }
}
