package dev.mortise.core.store.jdbc.table;

import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.JournalEntry;
import dev.mortise.core.store.Commit;
import dev.mortise.core.store.codec.Codec;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Every run's facts. Appending to it keeps the tables that are derived from them in step, in the same transaction. */
public final class JournalTable {
    private static final String INSERT =
            "INSERT INTO mortise_journal (run_id, seq, format, written_at, facts) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING";

    private final Database database;

    /** The commit was made on a state that is not the run's latest, so none of it was stored. */
    public static final class Stale extends RuntimeException {
        private static final long serialVersionUID = 1;

        Stale(String runId) {
            super("Run " + runId + " has changed since it was read");
        }
    }

    /** A run's facts cannot be decoded or folded. */
    public static final class Unreadable extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unreadable(RuntimeException cause) {
            super(
                    cause instanceof IllegalArgumentException ? cause.getMessage() : "its facts do not fit together",
                    cause);
        }
    }

    /** A state, and the entries that were read to reach it. */
    public record Folded(RunState state, List<JournalEntry> news) {}

    /** The key under which a caller asked for a run, and a digest of what it asked. */
    public record Request(String key, String digest) {}

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Row(long seq, int format, Instant time, byte[] facts) {}

    public JournalTable(Database database) {
        this.database = database;
    }

    /**
     * Returns once the commit is on disk. Appending the same one again changes nothing, so it can be repeated when the
     * store failed without saying whether it was made.
     *
     * @throws Stale if other facts have its sequence numbers, or its run has been erased
     * @throws IllegalArgumentException if its content cannot be stored
     */
    public void append(Commit commit, @Nullable Request request) {
        String runId = commit.after().run().id();
        JournalEntry first = commit.entries().get(0);
        byte[] facts = Codec.encodeFacts(
                commit.entries().stream().map(JournalEntry::fact).toList());
        Sql.Work<Boolean> derived = Projection.of(commit, request);
        boolean stored = database.write(sql -> {
            if (sql.update(INSERT, runId, first.seq(), Codec.FORMAT, first.time(), facts) == 0) {
                return holds(sql, runId, first, facts);
            }
            // Another node may have ended the run and erased it, and with it the row that this one would have met.
            if (database.isShared()
                    && commit.before() != null
                    && sql.first("SELECT 1 FROM mortise_runs WHERE id = ?", row -> true, runId)
                            .isEmpty()) {
                throw new Stale(runId);
            }
            commit.rider().ride(sql);
            return derived.on(sql);
        });
        if (!stored) {
            throw new Stale(runId);
        }
    }

    /** Whether a commit was made, though the store failed without saying so. It asks the writer, which comes after it. */
    public boolean holds(Commit commit) {
        byte[] facts = Codec.encodeFacts(
                commit.entries().stream().map(JournalEntry::fact).toList());
        return database.write(
                sql -> holds(sql, commit.after().run().id(), commit.entries().get(0), facts));
    }

    private static boolean holds(Sql sql, String runId, JournalEntry first, byte[] facts) throws SQLException {
        return sql.list(
                        "SELECT facts FROM mortise_journal WHERE run_id = ? AND seq = ? AND written_at = ?",
                        row -> Arrays.equals(row.getBytes(1), facts),
                        runId,
                        first.seq(),
                        first.time())
                .contains(true);
    }

    /**
     * Folds the facts that follow a state, or all of them.
     *
     * @return empty if there is no such run
     * @throws Unreadable if its facts are damaged or newer than this version
     */
    public Optional<Folded> fold(String runId, @Nullable RunState known) {
        // The last known fact is read too, to tell a run that has not moved from one that has been erased.
        List<JournalEntry> entries = entries(runId, known == null ? 0 : known.seq() - 1, Integer.MAX_VALUE);
        if (entries.isEmpty()) {
            return Optional.empty();
        }
        try {
            if (known == null) {
                return Optional.of(new Folded(RunState.of(entries), entries));
            }
            List<JournalEntry> news = entries.subList(1, entries.size());
            RunState state = known;
            for (JournalEntry entry : news) {
                state = state.apply(entry);
            }
            return Optional.of(new Folded(state, news));
        } catch (RuntimeException e) {
            throw new Unreadable(e);
        }
    }

    /** Where the last commit of each of these runs begins. For PostgreSQL only. */
    public Map<String, Long> lastCommits(Set<String> runIds) {
        List<Map.Entry<String, Long>> rows = runIds.isEmpty()
                ? List.of()
                : database.read(sql -> sql.list(
                        "SELECT id, (SELECT max(seq) FROM mortise_journal WHERE run_id = id) FROM unnest(?) id",
                        row -> Map.entry(row.getString(1), row.getLong(2)),
                        (Object) runIds.toArray(String[]::new)));
        return rows.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** The entries after a sequence number, from at most this many commits. */
    public List<JournalEntry> entries(String runId, long afterSeq, int commits) {
        List<Row> rows = database.read(sql -> sql.list(
                """
                SELECT seq, format, written_at, facts FROM mortise_journal WHERE run_id = ?
                AND seq >= (SELECT coalesce(max(seq), 0) FROM mortise_journal WHERE run_id = ? AND seq <= ?)
                ORDER BY seq LIMIT ?""",
                row -> new Row(row.getLong(1), row.getInt(2), Sql.instant(row, 3), row.getBytes(4)),
                runId,
                runId,
                afterSeq,
                commits + 1L));
        List<JournalEntry> entries = new ArrayList<>();
        try {
            for (Row row : rows) {
                long seq = row.seq();
                for (Fact fact : Codec.facts(row.format(), row.facts())) {
                    entries.add(new JournalEntry(seq++, row.time(), fact));
                }
            }
        } catch (IllegalArgumentException e) {
            throw new Unreadable(e);
        }
        entries.removeIf(entry -> entry.seq() <= afterSeq);
        return entries;
    }
}
