package dev.mortise.core.store.jdbc.sql;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The one thread that writes. All that queued up during one commit shares the next, and so its sync to disk. */
final class GroupCommit implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(GroupCommit.class.getName());
    private static final int LARGEST_GROUP = 512;
    private static final int CROWD = 3;
    private static final long LINGER_NANOS = 2_000_000;
    private static final String DEADLOCK = "40P01";

    private static final Duration BETWEEN_SCRUBS = Duration.ofMillis(250);

    private final Dialect backend;
    private final BlockingQueue<Job<?>> queue = new LinkedBlockingQueue<>();
    private final Job<Boolean> last = new Job<>(sql -> true, false);
    private final CompletableFuture<Boolean> opened = new CompletableFuture<>();
    private final Thread thread = new Thread(this::openAndDrain, "mortise-store-writer");
    private @Nullable Sql writer;
    private volatile boolean closed;

    private volatile CompletableFuture<Boolean> scrubbed = CompletableFuture.completedFuture(true);

    private long nextScrub = System.nanoTime();

    private static final class Job<T> {
        final Sql.Work<T> work;
        final boolean erases;
        final CompletableFuture<T> done = new CompletableFuture<>();

        Job(Sql.Work<T> work, boolean erases) {
            this.work = work;
            this.erases = erases;
        }

        /** Does the work, and returns what acknowledges it. */
        Runnable perform(Sql sql) throws SQLException {
            T result = work.on(sql);
            return () -> done.complete(result);
        }
    }

    GroupCommit(Dialect backend) throws SQLException {
        this.backend = backend;
        thread.setDaemon(true);
        thread.start();
        try {
            opened.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof SQLException cause) {
                throw cause;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** The future completes once the work is on disk. The work may run more than once, but is committed at most once. */
    <T> CompletableFuture<T> submit(Sql.Work<T> work, boolean erases) {
        var job = new Job<>(work, erases);
        queue.add(job);
        if (closed && queue.remove(job)) {
            job.done.completeExceptionally(new SQLException("it is closed"));
        }
        return job.done;
    }

    /** Completes once nothing is left in the files of what has been erased so far. */
    CompletableFuture<Boolean> scrubbed() {
        return scrubbed.copy();
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            queue.add(last);
        }
        last.done.join();
    }

    /** An application server takes back a connection of its pool when the work on the thread that got it ends. */
    private void openAndDrain() {
        try {
            writer = backend.openWriter();
        } catch (SQLException | RuntimeException | Error e) {
            opened.completeExceptionally(e);
            return;
        }
        opened.complete(true);
        drain();
    }

    private void drain() {
        List<Job<?>> group = new ArrayList<>();
        boolean goOn = true;
        int lastSize = 0;
        while (goOn) {
            scrubIfDue();
            try {
                Job<?> first =
                        scrubbed.isDone() ? queue.take() : queue.poll(BETWEEN_SCRUBS.toNanos(), TimeUnit.NANOSECONDS);
                if (first == null) {
                    continue;
                }
                group.add(first);
            } catch (InterruptedException e) {
                continue; // only close() may stop it, or a caller would wait for ever
            }
            if (lastSize >= CROWD) {
                // A sync costs much the same for any group, so on a busy server it pays to let more gather.
                LockSupport.parkNanos(LINGER_NANOS);
            }
            queue.drainTo(group, LARGEST_GROUP);
            lastSize = group.size();
            goOn = !group.remove(last);
            if (!group.isEmpty()) {
                commit(group);
            }
            group.clear();
        }
        disconnect();
        last.done.complete(true);
    }

    private void commit(List<Job<?>> group) {
        boolean working = false;
        try {
            Sql sql = connected();
            sql.update("BEGIN");
            working = true;
            List<Runnable> acknowledgements = new ArrayList<>(group.size());
            for (Job<?> job : group) {
                acknowledgements.add(job.perform(sql));
            }
            working = false;
            if (scrubbed.isDone() && group.stream().anyMatch(job -> job.erases)) {
                scrubbed = new CompletableFuture<>();
            }
            sql.update("COMMIT");
            acknowledgements.forEach(Runnable::run);
        } catch (SQLException | RuntimeException | Error e) {
            rollBack();
            if (working && group.size() > 1) {
                group.forEach(job -> commit(List.of(job))); // so that one job's fault is its own
            } else if (e instanceof SQLException refusal && DEADLOCK.equals(refusal.getSQLState())) {
                commit(group);
            } else {
                group.forEach(job -> job.done.completeExceptionally(e));
            }
        }
    }

    /** A reader, such as a backup, can be in the way for long, so this is tried between commits and never waited for. */
    private void scrubIfDue() {
        if (scrubbed.isDone() || writer == null || System.nanoTime() - nextScrub < 0) {
            return;
        }
        try {
            if (backend.scrub(writer)) {
                scrubbed.complete(true);
                return;
            }
        } catch (SQLException e) {
            LOG.log(Level.FINE, "What was erased could not be cleared from the files yet", e);
            rollBack();
        }
        nextScrub = System.nanoTime() + BETWEEN_SCRUBS.toNanos();
    }

    private Sql connected() throws SQLException {
        if (writer == null) {
            try {
                writer = backend.openWriter();
            } catch (IllegalStateException taken) {
                throw new SQLException(taken.getMessage(), taken);
            }
        }
        return writer;
    }

    private void rollBack() {
        if (writer != null) {
            try {
                writer.update("ROLLBACK");
                writer.forgetStatements();
            } catch (SQLException e) {
                LOG.log(Level.FINE, "Could not roll back, so the connection is given up", e);
                disconnect();
            }
        }
    }

    private void disconnect() {
        if (writer != null) {
            try {
                backend.closeWriter(writer);
            } catch (SQLException e) {
                LOG.log(Level.FINE, "The writer's connection did not close cleanly", e);
            }
            writer = null;
        }
    }
}
