package dev.mortise.core.threads;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs as many tasks at once as there is room for. Room goes to the user who has the fewest running, and no user takes the last
 * tenth of it. One user's tasks start in order, the deferred ones last.
 */
final class FairExecutor {
    private final Executor executor;
    private final int width;
    private final HeapShare heap;
    private final Map<String, Line> lines = new HashMap<>();

    /** The lines in which tasks wait. One is taken out while what it is sorted by changes. */
    private final NavigableSet<Line> turns =
            new TreeSet<>(Comparator.<Line>comparingInt(line -> line.running).thenComparingLong(line -> line.lastTurn));

    private int allowed = Integer.MAX_VALUE;
    private int running;
    private int waiting;

    private long turnCount;

    private record Task(Demand demand, Runnable work) {}

    private static final class Line {
        final Queue<Task> submitted = new ArrayDeque<>(0);
        final Queue<Task> deferred = new ArrayDeque<>(0);
        int running;
        long lastTurn;

        Queue<Task> front() {
            return submitted.isEmpty() ? deferred : submitted;
        }

        int size() {
            return submitted.size() + deferred.size();
        }
    }

    /** @param largeBytes how much the large tasks may hold together, though one always may run */
    FairExecutor(Executor executor, int width, long largeBytes) {
        this.executor = executor;
        this.width = width;
        this.heap = new HeapShare(largeBytes);
    }

    void submit(Demand demand, Runnable work) {
        after(() -> change(demand.user(), line -> line.submitted.add(new Task(demand, work))));
    }

    void defer(Demand demand, Runnable work) {
        after(() -> change(demand.user(), line -> line.deferred.add(new Task(demand, work))));
    }

    /** Lets this many run at once for now, as far as the width allows. */
    void allow(int atOnce) {
        after(() -> allowed = atOnce);
    }

    synchronized boolean hasRoom(Demand demand) {
        Line line = lines.get(demand.user());
        return running < Math.min(width, allowed)
                && (line == null || (line.size() == 0 && isWithinShare(line)))
                && (!demand.isLarge() || (waiting == 0 && heap.fits(demand)));
    }

    synchronized int running() {
        return running;
    }

    synchronized int backlog() {
        return waiting;
    }

    synchronized int backlogOf(String user) {
        return lines.containsKey(user) ? lines.get(user).size() : 0;
    }

    /** Drops the deferred tasks, and waits for the others. */
    void drain(Duration timeout) throws InterruptedException {
        after(() -> List.copyOf(lines.keySet()).forEach(user -> change(user, line -> line.deferred.clear())));
        long deadline = System.nanoTime() + timeout.toNanos();
        synchronized (this) {
            while (running > 0 && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        }
    }

    /** Makes a change, and starts what then has room. */
    private void after(Runnable change) {
        List<Task> starting = new ArrayList<>(1);
        synchronized (this) {
            change.run();
            for (Task next = next(); next != null; next = next()) {
                starting.add(next);
                account(next.demand(), 1);
            }
            if (running == 0) {
                notifyAll();
            }
        }
        starting.forEach(task -> executor.execute(() -> {
            try {
                task.work().run();
            } finally {
                after(() -> account(task.demand(), -1));
            }
        }));
    }

    /** A large task that does not fit holds up later large ones, or it might never fit, but no small one. */
    private @Nullable Task next() {
        boolean heapIsClaimed = false;
        for (Line line : running < Math.min(width, allowed) ? turns : List.<Line>of()) {
            Task first = line.front().element();
            if (!isWithinShare(line)) {
                break;
            } else if (first.demand().isLarge() && (heapIsClaimed || !heap.fits(first.demand()))) {
                heapIsClaimed = true;
            } else {
                change(first.demand().user(), own -> {
                    own.front().remove();
                    own.lastTurn = ++turnCount;
                });
                return first;
            }
        }
        return null;
    }

    private void account(Demand demand, int tasks) {
        running += tasks;
        if (demand.isLarge()) {
            heap.change(demand, tasks);
        }
        change(demand.user(), line -> line.running += tasks);
    }

    private void change(String user, Consumer<Line> change) {
        Line line = lines.computeIfAbsent(user, absent -> {
            var fresh = new Line();
            fresh.lastTurn = ++turnCount;
            return fresh;
        });
        turns.remove(line);
        waiting -= line.size();
        change.accept(line);
        waiting += line.size();
        if (line.size() > 0) {
            turns.add(line);
        } else if (line.running == 0) {
            lines.remove(user);
        }
    }

    private boolean isWithinShare(Line line) {
        return line.running < width - width / 10;
    }
}
