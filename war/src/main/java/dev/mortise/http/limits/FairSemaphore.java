package dev.mortise.http.limits;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A capacity that users share, and for which no thread waits. One user gets at most three quarters of what the others leave, so
 * there is room for the next. A user who holds nothing may take all that is free, and while nobody holds anything, any amount.
 */
public final class FairSemaphore {
    private final long capacity;
    private final Map<String, Long> held = new HashMap<>();

    /** The user whose turn is next comes first. */
    private final Map<String, Set<Waiter>> waiting = new LinkedHashMap<>();

    private long total;

    /** Closing it again does nothing. */
    public interface Permit extends AutoCloseable {
        @Override
        void close();
    }

    private record Waiter(String user, long amount, CompletableFuture<Permit> granted) {}

    public FairSemaphore(long capacity) {
        this.capacity = capacity;
    }

    public synchronized Optional<Permit> tryAcquire(String user, long amount) {
        if (waiting.containsKey(user) || !fits(user, amount)) {
            return Optional.empty();
        }
        add(user, amount);
        return Optional.of(permit(user, amount));
    }

    /**
     * Users take turns, and each one's requests keep their order. The future may be completed by a thread that releases, so hand
     * work on from it. Cancelling it, or letting it time out, gives the turn up.
     */
    public CompletableFuture<Permit> acquire(String user, long amount) {
        var waiter = new Waiter(user, amount, new CompletableFuture<>());
        synchronized (this) {
            Optional<Permit> atOnce = tryAcquire(user, amount);
            if (atOnce.isPresent()) {
                return CompletableFuture.completedFuture(atOnce.get());
            }
            waiting.computeIfAbsent(user, first -> new LinkedHashSet<>()).add(waiter);
        }
        var unused = waiter.granted().whenComplete((permit, givenUp) -> {
            if (givenUp != null) {
                withdraw(waiter);
                grantWhatFits();
            }
        });
        return waiter.granted();
    }

    private boolean fits(String user, long amount) {
        long own = held.getOrDefault(user, 0L);
        long leftByOthers = capacity - (total - own);
        return total == 0 || own + amount <= (own == 0 ? leftByOthers : leftByOthers * 3 / 4);
    }

    private synchronized void add(String user, long amount) {
        held.merge(user, amount, Long::sum);
        held.remove(user, 0L);
        total += amount;
    }

    private Permit permit(String user, long amount) {
        var closed = new AtomicBoolean();
        return () -> {
            if (!closed.getAndSet(true)) {
                add(user, -amount);
                grantWhatFits();
            }
        };
    }

    private synchronized void withdraw(Waiter waiter) {
        Set<Waiter> queue = waiting.get(waiter.user());
        if (queue != null && queue.remove(waiter) && queue.isEmpty()) {
            waiting.remove(waiter.user());
        }
    }

    private void grantWhatFits() {
        for (Waiter waiter : takeWhatFits()) {
            Permit permit = permit(waiter.user(), waiter.amount());
            if (!waiter.granted().complete(permit)) {
                permit.close();
            }
        }
    }

    private synchronized List<Waiter> takeWhatFits() {
        List<Waiter> taken = new ArrayList<>();
        for (Optional<Waiter> next = nextThatFits(); next.isPresent(); next = nextThatFits()) {
            Waiter waiter = next.get();
            withdraw(waiter);
            Set<Waiter> rest = waiting.remove(waiter.user());
            if (rest != null) {
                waiting.put(waiter.user(), rest);
            }
            add(waiter.user(), waiter.amount());
            taken.add(waiter);
        }
        return taken;
    }

    private Optional<Waiter> nextThatFits() {
        return waiting.values().stream()
                .map(queue -> queue.iterator().next())
                .filter(first -> fits(first.user(), first.amount()))
                .findFirst();
    }
}
