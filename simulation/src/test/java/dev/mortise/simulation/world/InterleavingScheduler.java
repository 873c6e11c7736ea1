package dev.mortise.simulation.world;

import dev.mortise.api.Failure;
import dev.mortise.core.rig.Rig;
import dev.mortise.core.threads.Demand;
import dev.mortise.core.threads.EngineThreads;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Lets one thing happen at a time, chosen by the seed: an attempt begins, a paused one goes on, or a background task runs.
 * Models and tools pause in mid-call, so anything can happen while calls are under way.
 */
public final class InterleavingScheduler implements EngineThreads {
    private final World world;
    private final int capacity;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Attempt> attempts = new CopyOnWriteArrayList<>();
    private final List<Runnable> tasks = new CopyOnWriteArrayList<>();
    private volatile Attempt current;

    private static final class Attempt {
        final Runnable work;
        final Semaphore resumed = new Semaphore(0);
        Future<?> running;
        int begunAt;
        volatile Pause pause;

        Attempt(Runnable work) {
            this.work = work;
        }

        boolean isReady() {
            Pause paused = pause;
            return paused == null || paused.isOver().getAsBoolean();
        }

        boolean rests() {
            return running == null || running.isDone() || pause != null;
        }
    }

    private record Pause(String runId, BooleanSupplier isOver) {}

    InterleavingScheduler(World world) {
        this.world = world;
        capacity = world.dice.oneOf(List.of(3, Integer.MAX_VALUE, Integer.MAX_VALUE));
    }

    public boolean hasWork() {
        return hasTasks() || attempts.stream().anyMatch(Attempt::isReady);
    }

    public boolean hasTasks() {
        return !tasks.isEmpty();
    }

    /** Background tasks are mostly done at once, as on a server, and now and then late. */
    public void step() {
        List<Attempt> ready = attempts.stream().filter(Attempt::isReady).toList();
        if (hasTasks() && (ready.isEmpty() || world.dice.percent(60))) {
            List.copyOf(tasks).forEach(task -> tasks.remove(0).run());
            return;
        }
        current = world.dice.oneOf(ready);
        if (current.running == null) {
            current.begunAt = world.trail.now();
            current.running = threads.submit(current.work);
        } else {
            current.pause = null;
            current.resumed.release();
        }
    }

    /** Called inside an attempt. It hands control back until the attempt is chosen again. */
    public void pause(String runId) {
        pauseUntil(runId, () -> true);
    }

    public void pauseUntil(String runId, BooleanSupplier isOver) {
        Attempt attempt = current;
        attempt.pause = new Pause(runId, isOver);
        try {
            attempt.resumed.acquire();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failure.permanent("The call was interrupted.");
        }
    }

    public int attemptBegunAt() {
        return current.begunAt;
    }

    /** The engine interrupts the calls of a run that has ended, so they rest no longer. Returns how many there are. */
    int runEnded(String runId) {
        List<Attempt> interrupted = attempts.stream()
                .filter(attempt ->
                        attempt.pause != null && attempt.pause.runId().equals(runId))
                .toList();
        interrupted.forEach(attempt -> attempt.pause = null);
        return interrupted.size();
    }

    /** Waits until every attempt has paused or ended, or until the store fails under one. */
    void awaitRest() {
        long deadline = System.nanoTime() + Rig.PATIENCE.toNanos();
        // The one at work comes first, since it may end a run and so set others going.
        while (!((current == null || current.rests()) && attempts.stream().allMatch(Attempt::rests))
                && !world.rig.store().isDown()) {
            if (System.nanoTime() - deadline > 0) {
                throw new AssertionError("An attempt hangs after:\n" + world.trail);
            }
            LockSupport.parkNanos(50_000);
        }
        attempts.removeIf(attempt -> attempt.running != null && attempt.running.isDone());
    }

    /** A call to a model or a tool needs its own thread. Work that its caller joins is done in place, and so in order. */
    @Override
    public Executor executor() {
        return task -> {
            if (task instanceof FutureTask) {
                threads.execute(task);
            } else if (task instanceof CompletableFuture.AsynchronousCompletionTask) {
                task.run();
            } else {
                tasks.add(task);
            }
        };
    }

    @Override
    public void submit(Demand demand, Runnable attempt) {
        attempts.add(new Attempt(attempt));
    }

    /** Without it, the engine puts off the runs that are not under way. */
    @Override
    public boolean hasRoom(Demand demand) {
        return attempts.size() < capacity;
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

    @Override
    public void drain(Duration grace) {}

    /** No thread outlives its server, as none would outlive a crash. */
    @Override
    public void stop() {
        threads.shutdownNow();
        Rig.eventually(threads::isTerminated);
    }
}
