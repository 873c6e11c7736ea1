package dev.mortise.core.store.jdbc.sql;

import dev.mortise.api.Failure;
import dev.mortise.core.store.jdbc.dialect.PostgresDialect;
import dev.mortise.core.store.jdbc.dialect.SqliteDialect;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A store with its schema up to date.
 *
 * <p>While it cannot be reached or written, calls throw a retryable {@link Failure} with the code {@code unavailable}.
 * Opening one throws {@link IllegalStateException}, with a message for the operator, if that cannot be done.
 */
public final class Database implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Database.class.getName());
    private static final int PROBE_BYTES = 64 * 1024;

    private static final Duration SCRUB_PATIENCE = Duration.ofSeconds(10);

    private final Dialect backend;
    private final GroupCommit writer;
    private final AtomicReference<@Nullable String> problem = new AtomicReference<>();

    private volatile LongConsumer commitTimes = nanos -> {};

    private Database(Dialect backend, GroupCommit writer) {
        this.backend = backend;
        this.writer = writer;
    }

    /** Opens SQLite's {@code mortise.db} in a folder, and makes both if need be. */
    public static Database inFolder(Path folder) {
        try {
            return open(new SqliteDialect(folder));
        } catch (IOException e) {
            throw new IllegalStateException("Cannot write to the store's folder " + folder + ": " + e, e);
        }
    }

    /** Opens PostgreSQL by its JDBC URL. */
    public static Database at(String url) {
        return open(new PostgresDialect(url, false));
    }

    /** Opens PostgreSQL by its JDBC URL, beside other nodes. */
    public static Database sharedAt(String url) {
        return open(new PostgresDialect(url, true));
    }

    /** Opens PostgreSQL through a pool of the application server's. One connection is held until this is closed. */
    public static Database on(DataSource source) {
        return open(new PostgresDialect(source));
    }

    public static Database open(Dialect backend) {
        GroupCommit writer = null;
        try {
            writer = new GroupCommit(backend);
            Migrations.apply(backend);
            var database = new Database(backend, writer);
            // The last server may have stopped before a scrub. Any sooner, this one could lock the migrations out.
            database.erase(sql -> true);
            return database;
        } catch (SQLException | RuntimeException e) {
            try (backend) {
                if (writer != null) {
                    writer.close();
                }
            }
            throw e instanceof IllegalStateException clear
                    ? clear
                    : new IllegalStateException("Cannot open the store: " + e.getMessage(), e);
        }
    }

    /** Whether other servers write to it too. */
    public boolean isShared() {
        return backend.isShared();
    }

    public Sql connect() throws SQLException {
        return backend.connect();
    }

    /** Reads what has been committed. */
    public <T> T read(Sql.Work<T> work) {
        boolean interrupted = Thread.interrupted(); // or the pool would refuse, and the store would seem to be down
        try (var sql = new Sql(backend.pool().getConnection())) {
            return work.on(sql);
        } catch (SQLException e) {
            throw unavailable(e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /**
     * Does the work in a transaction, and returns once that is on disk. It runs on the one writing thread, perhaps more
     * than once, so it must be quick and do nothing but SQL. If it throws, nothing of it is written.
     */
    public <T> T write(Sql.Work<T> work) {
        long start = System.nanoTime();
        T outcome = outcomeOf(writer.submit(work, false));
        commitTimes.accept(System.nanoTime() - start);
        return outcome;
    }

    /** @param listener is told how many nanoseconds each {@link #write} took */
    public void timeCommits(LongConsumer listener) {
        commitTimes = listener;
    }

    /** Writes as {@link #write} does, and has the rows that it deleted cleared from SQLite's files as soon as may be. */
    public <T> T erase(Sql.Work<T> work) {
        return outcomeOf(writer.submit(work, true));
    }

    /**
     * Returns once nothing is left in the files of what has been erased.
     *
     * @throws Failure if a reader has kept it there for too long
     */
    public void awaitScrub() {
        if (!writer.scrubbed()
                .completeOnTimeout(false, SCRUB_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .join()) {
            throw Failure.retryable(
                    Failure.UNAVAILABLE,
                    "It is deleted, but its text is still in the store's files, because another program, such as a backup, is reading them."
                            + " It will be overwritten as soon as that program has finished.");
        }
    }

    /** Why the store failed, until a {@link #probe} succeeds. */
    public Optional<String> problem() {
        return Optional.ofNullable(problem.get());
    }

    /** Notes that a server is, or is no longer, at work here, and tells whether one was. */
    public boolean markInUse(boolean inUse) {
        return write(sql -> {
            boolean was = sql.list("SELECT in_use FROM mortise_server", row -> row.getInt(1))
                    .contains(1);
            sql.update("UPDATE mortise_server SET in_use = ?", inUse ? 1 : 0);
            return was;
        });
    }

    /** Tries a write and a read, and clears the problem if they work. */
    public void probe() {
        byte[] filler = new byte[PROBE_BYTES];
        ThreadLocalRandom.current().nextBytes(filler);
        write(sql -> sql.update("UPDATE mortise_server SET filler = ?", (Object) filler));
        read(sql -> sql.list("SELECT count(*) FROM mortise_server", row -> row.getInt(1)));
        if (problem.getAndSet(null) != null) {
            LOG.info("The store works again.");
        }
    }

    @Override
    public void close() {
        try (backend) {
            writer.close();
        }
    }

    /** An interrupt does not end the wait, since the caller must learn whether its write was made. */
    private <T> T outcomeOf(CompletableFuture<T> commit) {
        try {
            return commit.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof SQLException cause) {
                throw unavailable(cause);
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private Failure unavailable(SQLException cause) {
        String text = "The store is unavailable: " + cause.getMessage();
        if (problem.getAndSet(text) == null) {
            LOG.log(Level.SEVERE, text, cause);
        }
        return Failure.retryable(Failure.UNAVAILABLE, text).causedBy(cause);
    }
}
