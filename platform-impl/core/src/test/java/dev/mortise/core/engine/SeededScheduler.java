package dev.mortise.core.engine;

import dev.mortise.core.rig.TestStore;
import dev.mortise.core.threads.Demand;
import dev.mortise.core.threads.EngineThreads;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;

/** Holds every attempt until it is told to run one, which it picks by a seed. So a seed fixes the order of commits. */
final class SeededScheduler implements EngineThreads {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Runnable> attempts = new CopyOnWriteArrayList<>();
    private final Random random;

    SeededScheduler(long seed) {
        random = new Random(seed);
    }

    boolean hasWork() {
        return !attempts.isEmpty();
    }

    /** Runs one attempt, until it ends or the store dies under it. Returns false if there is none. */
    boolean step(TestStore store) {
        if (attempts.isEmpty()) {
            return false;
        }
        Future<?> attempt = threads.submit(attempts.remove(random.nextInt(attempts.size())));
        while (!attempt.isDone() && !store.isDown()) {
            LockSupport.parkNanos(50_000);
        }
        return true;
    }

    @Override
    public void submit(Demand demand, Runnable attempt) {
        attempts.add(attempt);
    }

    @Override
    public boolean hasRoom(Demand demand) {
        return true;
    }

    @Override
    public void defer(Demand demand, Runnable resumption) {
        submit(demand, resumption);
    }

    @Override
    public int backlog() {
        return 0;
    }

    @Override
    public int backlogOf(String user) {
        return 0;
    }

    @Override
    public boolean stalledWithin(Duration time) {
        return false;
    }

    @Override
    public void after(Duration delay, Runnable task) {}

    /** A call to a model or a tool needs its own thread. Work that its caller joins is done in place, and any other waits its turn. */
    @Override
    public Executor executor() {
        return task -> {
            if (task instanceof FutureTask) {
                threads.execute(task);
            } else if (task instanceof CompletableFuture.AsynchronousCompletionTask) {
                task.run();
            } else {
                attempts.add(task);
            }
        };
    }

    @Override
    public void drain(Duration grace) {}

    @Override
    public void stop() {
        threads.shutdownNow();
    }
}
