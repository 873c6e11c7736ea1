package dev.mortise.core.store.jdbc.sql;

import static java.util.Objects.requireNonNull;

import dev.mortise.api.Failure;
import dev.mortise.core.store.StoreHealth;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A database with its schema up to date. It turns every {@link SQLException} into the {@link Failure} that the store's ports promise. */
public final class Database implements StoreHealth, AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Database.class.getName());
    private static final int PROBE_BYTES = 64 * 1024;
    private static final Duration LONGEST_SCRUB = Duration.ofSeconds(10);

    private final ConnectionSource source;
    private final long largestStatement;
    private final GroupCommit writer;
    private final AtomicReference<@Nullable String> outage = new AtomicReference<>();
    private final AtomicBoolean needsCheck = new AtomicBoolean();

    private Database(ConnectionSource source, long largestStatement) {
        this.source = source;
        this.largestStatement = largestStatement;
        writer = new GroupCommit(
                source.dialect(), new WriterConnection(source, largestStatement), () -> needsCheck.set(true));
    }

    /** @throws IllegalStateException with a message for the operator, having released the source */
    public static Database open(ConnectionSource source) {
        Runnable undo = source.release();
        try {
            Database database;
            try (var sql = new Sql(source.direct().getConnection())) {
                database = new Database(source, source.dialect().largestStatement(sql));
            }
            undo = database::close;
            database.writer.start().join();
            Migrations.apply(source);
            // The last server may have stopped before a scrub. Any sooner, this one could lock the migrations out.
            database.erase(Sql.Change.NONE);
            return database;
        } catch (SQLException | RuntimeException e) {
            undo.run();
            Throwable cause = e instanceof CompletionException ? requireNonNull(e.getCause()) : e;
            throw cause instanceof IllegalStateException clear
                    ? clear
                    : new IllegalStateException("Cannot open the store: " + cause.getMessage(), cause);
        }
    }

    public Dialect dialect() {
        return source.dialect();
    }

    /** Whether other servers write to it too. */
    public boolean isShared() {
        return source.shared();
    }

    /** How many bytes of values one statement may have. */
    public long largestStatement() {
        return largestStatement;
    }

    /** Opens a connection that is to be held for long. */
    public Sql connect() throws SQLException {
        return new Sql(source.direct().getConnection());
    }

    /** Reads what has been committed. */
    public <T> T read(Sql.Work<T> work) {
        boolean interrupted = Thread.interrupted(); // or the pool would refuse, and the store would seem to be down
        try (var sql = new Sql(source.pool().getConnection())) {
            return work.on(sql);
        } catch (SQLException e) {
            throw failureOf(e);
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
        return submit(work, GroupCommit.Kind.PLAIN);
    }

    /** As {@link #write}, for work without a result. */
    public void change(Sql.Change change) {
        submit(workOf(change), GroupCommit.Kind.PLAIN);
    }

    /** As {@link #write}, for work that may throw to refuse a request. That costs the other work in its transaction nothing. */
    public <T> T writeOrRefuse(Sql.Work<T> work) {
        return submit(work, GroupCommit.Kind.CONDITIONAL);
    }

    /** As {@link #writeOrRefuse}, and the rows that it deleted are cleared from SQLite's files as soon as may be. */
    public void erase(Sql.Change change) {
        submit(workOf(change), GroupCommit.Kind.ERASURE);
    }

    /**
     * Returns once nothing is left in the files of what has been erased.
     *
     * @throws Failure if a reader has kept it there for too long
     */
    public void awaitScrub() {
        if (!writer.scrubbed()
                .completeOnTimeout(false, LONGEST_SCRUB.toMillis(), TimeUnit.MILLISECONDS)
                .join()) {
            throw Failure.retryable(
                    Failure.UNAVAILABLE,
                    "It is deleted, but its text is still in the store's files, because another program, such as a backup, is reading them."
                            + " It will be overwritten as soon as that program has finished.");
        }
    }

    @Override
    public Optional<String> problem() {
        return Optional.ofNullable(outage.get());
    }

    /** The write is large enough to meet a full disk. If this fails, whatever the error, the store is down. */
    @Override
    public boolean check() {
        if (!needsCheck.getAndSet(false) && outage.get() == null) {
            return false;
        }
        byte[] filler = new byte[PROBE_BYTES];
        ThreadLocalRandom.current().nextBytes(filler);
        try {
            change(sql -> sql.update("UPDATE mortise_server SET filler = ?", (Object) filler));
            read(sql -> sql.number("SELECT count(*) FROM mortise_server"));
        } catch (Failure failure) {
            throw unavailable(requireNonNull(failure.getCause()));
        }
        boolean wasDown = outage.getAndSet(null) != null;
        if (wasDown) {
            LOG.info("The store works again.");
        }
        return wasDown;
    }

    @Override
    public void close() {
        try {
            writer.close();
        } finally {
            source.release().run();
        }
    }

    private static Sql.Work<Boolean> workOf(Sql.Change change) {
        return sql -> {
            change.apply(sql);
            return true;
        };
    }

    /** An interrupt does not end the wait, since the caller must learn whether its write was made. */
    private <T> T submit(Sql.Work<T> work, GroupCommit.Kind kind) {
        try {
            return writer.submit(work, kind).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof SQLException cause) {
                throw failureOf(cause);
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private Failure failureOf(SQLException error) {
        ErrorKind kind = dialect().kindOf(error);
        if (kind == ErrorKind.OUTAGE) {
            return unavailable(error);
        } else if (kind == ErrorKind.BAD_VALUE) {
            return Failure.permanent(Failure.INVALID, "The store cannot take a value: " + error.getMessage())
                    .causedBy(error);
        }
        boolean newEntries = !needsCheck.getAndSet(true) && outage.get() == null;
        LOG.log(newEntries ? Level.WARNING : Level.FINE, "A statement failed in the store", error);
        return Failure.retryable(
                        Failure.UNAVAILABLE, "A statement failed in the store. The server's log has the cause.")
                .causedBy(error);
    }

    private Failure unavailable(Throwable cause) {
        String text = "The store is unavailable: " + cause.getMessage();
        if (outage.getAndSet(text) == null) {
            LOG.log(Level.SEVERE, text, cause);
        }
        return Failure.retryable(Failure.UNAVAILABLE, text).causedBy(cause);
    }
}
