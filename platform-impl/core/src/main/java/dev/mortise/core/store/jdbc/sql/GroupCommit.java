package dev.mortise.core.store.jdbc.sql;

import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The one thread that writes. All that queued up during one commit shares the next, and so its sync to disk. */
final class GroupCommit implements AutoCloseable {
    private static final int LARGEST_GROUP = 512;
    private static final int BUSY_GROUP = 3;
    private static final Duration LINGER = Duration.ofMillis(2);
    private static final Duration BETWEEN_SCRUBS = Duration.ofMillis(250);
    private static final Duration BETWEEN_KEEP_ALIVES = Duration.ofSeconds(1);

    private final Dialect dialect;
    private final WriterConnection writer;
    private final Runnable onLostConnection;
    private final BlockingQueue<Job<?>> queue = new LinkedBlockingQueue<>();
    private final Job<Boolean> last = new Job<>(sql -> true, Kind.PLAIN, new CompletableFuture<>());
    private volatile boolean closed;
    private volatile CompletableFuture<Boolean> scrubbed = CompletableFuture.completedFuture(true);
    private long nextScrub = System.nanoTime();

    enum Kind {
        /** It is not expected to throw. */
        PLAIN,
        /** It may throw to refuse a request, so it gets a savepoint. */
        CONDITIONAL,
        /** It is conditional too, and the files are scrubbed after it. */
        ERASURE
    }

    private record Job<T>(Sql.Work<T> work, Kind kind, CompletableFuture<T> done) {
        /** Does the work, and returns what tells its caller. */
        Runnable perform(Sql sql) throws SQLException {
            T result = work.on(sql);
            return () -> done.complete(result);
        }

        /** The same, but a refusal undoes this job alone. */
        Runnable performOrUndo(Sql sql) throws SQLException {
            Runnable answer;
            sql.execute("SAVEPOINT job");
            try {
                answer = perform(sql);
            } catch (RuntimeException refusal) {
                sql.execute("ROLLBACK TO SAVEPOINT job");
                answer = () -> done.completeExceptionally(refusal);
            }
            sql.execute("RELEASE SAVEPOINT job");
            return answer;
        }
    }

    /** @param onLostConnection is told while the idle writer has no connection, and so holds no lock on the store */
    GroupCommit(Dialect dialect, WriterConnection writer, Runnable onLostConnection) {
        this.onLostConnection = onLostConnection;
        this.dialect = dialect;
        this.writer = writer;
    }

    /**
     * The future completes once the connection is open. That is done on the writing thread, because an application server
     * takes back a connection of its pool when the work on the thread that got it ends.
     */
    CompletableFuture<Boolean> start() {
        var opened = new CompletableFuture<Boolean>();
        var thread = new Thread(
                () -> {
                    try {
                        writer.get();
                        opened.complete(true);
                    } catch (SQLException | RuntimeException | Error e) {
                        opened.completeExceptionally(e);
                    }
                    commitUntilClosed();
                },
                "mortise-store-writer");
        thread.setDaemon(true);
        thread.start();
        return opened;
    }

    /** The future completes once the work is on disk. The work may run more than once, but is committed at most once. */
    <T> CompletableFuture<T> submit(Sql.Work<T> work, Kind kind) {
        var job = new Job<>(work, kind, new CompletableFuture<T>());
        queue.add(job);
        if (closed && queue.remove(job)) {
            job.done().completeExceptionally(new SQLNonTransientConnectionException("it is closed"));
        }
        return job.done();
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
        last.done().join();
    }

    private void commitUntilClosed() {
        boolean open = true;
        boolean busy = false;
        while (open) {
            scrubIfDue();
            List<Job<?>> group = nextGroup(busy);
            busy = group.size() >= BUSY_GROUP;
            open = !group.remove(last);
            if (!group.isEmpty()) {
                commit(group);
            } else if (open && !writer.tryIdle(sql -> sql.exists("SELECT 1"))) {
                onLostConnection.run();
            }
        }
        writer.close();
        last.done().complete(true);
    }

    /** A sync costs much the same for any group, so on a busy server it pays to let more jobs gather. */
    private List<Job<?>> nextGroup(boolean busy) {
        List<Job<?>> group = new ArrayList<>();
        try {
            Job<?> first = queue.poll(
                    (scrubbed.isDone() ? BETWEEN_KEEP_ALIVES : BETWEEN_SCRUBS).toNanos(), TimeUnit.NANOSECONDS);
            if (first != null) {
                group.add(first);
                LockSupport.parkNanos(busy ? LINGER.toNanos() : 0);
                queue.drainTo(group, LARGEST_GROUP);
            }
        } catch (InterruptedException e) {
            // Only close() may end this thread, or a caller would wait for ever.
        }
        return group;
    }

    private void commit(List<Job<?>> group) {
        boolean inJob = false;
        try {
            Sql sql = writer.get();
            sql.execute(dialect.begin());
            inJob = true;
            List<Runnable> answers = new ArrayList<>(group.size());
            for (Job<?> job : group) {
                answers.add(job.kind() == Kind.PLAIN || group.size() == 1 ? job.perform(sql) : job.performOrUndo(sql));
            }
            inJob = false;
            if (scrubbed.isDone() && group.stream().anyMatch(job -> job.kind() == Kind.ERASURE)) {
                scrubbed = new CompletableFuture<>();
            }
            sql.execute("COMMIT");
            answers.forEach(Runnable::run);
        } catch (SQLException | RuntimeException | Error e) {
            writer.rollBack();
            ErrorKind kind = e instanceof SQLException error ? dialect.kindOf(error) : ErrorKind.FAILED_STATEMENT;
            if (kind == ErrorKind.DEADLOCK || (inJob && kind != ErrorKind.OUTAGE && group.size() > 1)) {
                group.forEach(job -> commit(List.of(job))); // so that one job's fault is its own
            } else {
                // A database that cannot begin or commit is down, whatever it says. The commit may have been made.
                Throwable cause = inJob ? e : new SQLTransientConnectionException(e.getMessage(), e);
                group.forEach(job -> job.done().completeExceptionally(cause));
            }
        }
    }

    /** A reader, such as a backup, can be in the way for long, so this is tried between commits and never waited for. */
    private void scrubIfDue() {
        if (!scrubbed.isDone() && System.nanoTime() - nextScrub >= 0) {
            if (writer.tryIdle(dialect::scrub)) {
                scrubbed.complete(true);
            } else {
                nextScrub = System.nanoTime() + BETWEEN_SCRUBS.toNanos();
            }
        }
    }
}
