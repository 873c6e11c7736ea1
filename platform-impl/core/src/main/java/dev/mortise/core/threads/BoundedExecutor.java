package dev.mortise.core.threads;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Runs at most so many tasks at once, and the rest in order as those end: the deferred ones last. */
final class BoundedExecutor {
    private final Executor executor;
    private final int width;
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private final Queue<Runnable> deferred = new ArrayDeque<>();
    private int busy;

    BoundedExecutor(Executor executor, int width) {
        this.executor = executor;
        this.width = width;
    }

    void submit(Runnable task) {
        startOrQueue(task, waiting);
    }

    void defer(Runnable task) {
        startOrQueue(task, deferred);
    }

    synchronized boolean isFull() {
        return busy == width;
    }

    synchronized int backlog() {
        return waiting.size() + deferred.size();
    }

    /** Drops the deferred tasks, and waits for the others. */
    synchronized void drain(Duration timeout) throws InterruptedException {
        deferred.clear();
        long deadline = System.nanoTime() + timeout.toNanos();
        while (busy > 0 && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }

    private void startOrQueue(Runnable task, Queue<Runnable> queue) {
        synchronized (this) {
            if (busy == width) {
                queue.add(task);
                return;
            }
            busy++;
        }
        start(task);
    }

    private void start(Runnable task) {
        executor.execute(() -> {
            try {
                task.run();
            } finally {
                next().ifPresent(this::start);
            }
        });
    }

    private synchronized Optional<Runnable> next() {
        Runnable next = waiting.isEmpty() ? deferred.poll() : waiting.poll();
        if (next == null && --busy == 0) {
            notifyAll();
        }
        return Optional.ofNullable(next);
    }
}
