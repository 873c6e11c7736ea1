package dev.mortise.core.engine;

import dev.mortise.api.Failure;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.JournalEntry;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.table.DueWorkTable;
import dev.mortise.core.store.jdbc.table.HistoryCache;
import dev.mortise.core.store.jdbc.table.JournalTable;
import dev.mortise.core.store.jdbc.table.RunTable;
import dev.mortise.core.store.jdbc.table.SessionTable;
import dev.mortise.core.store.jdbc.table.TableEraser;
import dev.mortise.core.store.jdbc.table.UserTable;
import dev.mortise.core.store.jdbc.table.WaitTable;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The tables of one database.
 *
 * @param hasSetAside raised when a run is found unreadable, since its session may then have another to let in
 */
public record RunLoader(
        Database database,
        JournalTable journal,
        RunTable runs,
        SessionTable sessions,
        HistoryCache histories,
        WaitTable waits,
        DueWorkTable wakeUps,
        UserTable users,
        TableEraser eraser,
        AtomicBoolean hasSetAside) {
    private static final Logger LOG = Logger.getLogger(RunLoader.class.getName());

    public static RunLoader of(Database database) {
        var histories = new HistoryCache(database);
        return new RunLoader(
                database,
                new JournalTable(database),
                new RunTable(database),
                new SessionTable(database),
                histories,
                new WaitTable(database),
                new DueWorkTable(database),
                new UserTable(database),
                new TableEraser(database, histories),
                new AtomicBoolean());
    }

    public static Failure noSuchRun(String runId) {
        return Failure.permanent(Failure.NOT_FOUND, "There is no run '" + runId + "'.");
    }

    /** Folds a run. One that cannot be read is set aside as failed, so that it holds up no other. */
    JournalTable.Folded fold(String runId, @Nullable RunState known, InstantSource clock) {
        try {
            return journal.fold(runId, known).orElseThrow(() -> noSuchRun(runId));
        } catch (JournalTable.Unreadable e) {
            if (runs.setAside(runId, String.valueOf(e.getMessage()), clock.instant())
                    .isPresent()) {
                hasSetAside.set(true);
                LOG.log(
                        Level.SEVERE,
                        e,
                        () -> "Run " + runId + " cannot be read, and now shows as failed: " + e.getMessage());
            }
            throw unreadable(runId, e);
        }
    }

    /** The entries after a sequence number, from at most this many commits. */
    public List<JournalEntry> entries(String runId, long afterSeq, int commits) {
        try {
            return journal.entries(runId, afterSeq, commits);
        } catch (JournalTable.Unreadable e) {
            throw unreadable(runId, e);
        }
    }

    private static Failure unreadable(String runId, JournalTable.Unreadable e) {
        return Failure.permanent(Failure.CONFLICT, "Run " + runId + " cannot be read: " + e.getMessage() + ".")
                .causedBy(e);
    }
}
