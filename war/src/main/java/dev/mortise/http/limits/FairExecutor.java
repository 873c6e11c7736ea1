package dev.mortise.http.limits;

import dev.mortise.http.limits.FairSemaphore.Permit;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Runs a bounded number of tasks at once, shared among users as by a {@link FairSemaphore}. The rest wait without a thread. */
public final class FairExecutor {
    private static final Logger LOG = Logger.getLogger(FairExecutor.class.getName());

    private final FairSemaphore running;
    private final Executor threads;

    public FairExecutor(long tasksAtOnce, Executor threads) {
        running = new FairSemaphore(tasksAtOnce);
        this.threads = threads;
    }

    /** Runs the task on another thread. */
    public void execute(String user, Runnable task) {
        handOn(running.acquire(user, 1), task);
    }

    /** Runs the task on another thread. The result is a {@link TimeoutException} if its turn does not come in time. */
    public <T> CompletableFuture<T> supply(String user, int waitSeconds, Supplier<T> task) {
        return running.acquire(user, 1)
                .orTimeout(waitSeconds, TimeUnit.SECONDS)
                .thenApplyAsync(
                        permit -> {
                            try (permit) {
                                return task.get();
                            }
                        },
                        threads);
    }

    /**
     * Runs the task on this thread if it need not wait.
     *
     * @return the task's turn; if that is cancelled or times out, the task never runs
     */
    public CompletableFuture<?> runOrQueue(String user, Runnable task) {
        CompletableFuture<Permit> turn = running.acquire(user, 1);
        if (turn.isDone()) {
            run(turn.join(), task);
        } else {
            handOn(turn, task);
        }
        return turn;
    }

    private void handOn(CompletableFuture<Permit> turn, Runnable task) {
        var unused = turn.thenAcceptAsync(permit -> run(permit, task), threads);
    }

    private static void run(Permit permit, Runnable task) {
        try (permit) {
            task.run();
        } catch (RuntimeException e) {
            LOG.log(Level.WARNING, "A response could not be sent: " + e, e);
        }
    }
}
