package dev.mortise.core.store.jdbc.table;

import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.FactFormat;
import dev.mortise.core.machine.fact.JournalEntry;
import dev.mortise.core.store.Commit;
import dev.mortise.core.store.Journal;
import dev.mortise.core.store.codec.Codec;
import dev.mortise.core.store.codec.FactText;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The journal, as a row for each commit. The row's key is the fence: a commit that was made on an old state collides. */
public final class JournalTable implements Journal {
    private static final String INSERT =
            "INSERT INTO mortise_journal (run_id, seq, format, written_at, facts) VALUES (?, ?, ?, ?, ?)";
    private static final String FROM_COMMIT =
            " FROM mortise_journal WHERE run_id = ? AND seq >= (SELECT coalesce(max(seq), 0) FROM mortise_journal WHERE run_id = ? AND seq <= ?) ORDER BY seq LIMIT ?";
    private static final long BYTES_PER_READ = 256 << 10;
    private static final int IDS_PER_QUERY = 500;

    private final Database database;
    private final CommitClauses clauses;
    private final List<Projection> projections;

    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Row(long seq, int format, Instant time, byte[] facts) {
        List<JournalEntry> entries() {
            List<JournalEntry> entries = new ArrayList<>();
            for (Fact fact : Codec.facts(format, facts)) {
                entries.add(new JournalEntry(seq + entries.size(), time, fact));
            }
            return entries;
        }
    }

    /** @param projections in the order that they are written */
    public JournalTable(Database database, CommitClauses clauses, List<Projection> projections) {
        this.database = database;
        this.clauses = clauses;
        this.projections = projections;
    }

    @Override
    public void append(Commit commit) {
        String runId = commit.runId();
        List<Row> rows = rowsOf(commit);
        List<Sql.Change> changes = new ArrayList<>(clauses.of(commit));
        rows.stream().skip(1).forEach(row -> changes.add(sql -> sql.update(INSERT, valuesOf(runId, row))));
        projections.forEach(projection -> changes.add(projection.project(commit)));
        Sql.Work<Boolean> append = sql -> {
            if (!database.dialect().insertIfAbsent(sql, INSERT, valuesOf(runId, rows.get(0)))) {
                return contains(sql, runId, rows.get(0));
            } else if (wasErased(sql, commit)) {
                sql.update("DELETE FROM mortise_journal WHERE run_id = ?", runId);
                return false;
            }
            Sql.Change.all(changes).apply(sql);
            return true;
        };
        boolean mayBeRefused = !commit.conditions().isEmpty() || commit.request() != null;
        if (!(mayBeRefused ? database.writeOrRefuse(append) : database.write(append))) {
            throw new StaleCommit(runId);
        }
    }

    @Override
    public FactFormat format() {
        return new FactText();
    }

    /** It asks the writer, whose answer comes after that commit. */
    @Override
    public boolean contains(Commit commit) {
        Row first = rowsOf(commit).get(0);
        return database.write(sql -> contains(sql, commit.runId(), first));
    }

    @Override
    public List<JournalEntry> entries(String runId, long afterSeq, int commits) {
        // The first commit may hold only entries that the caller has, so it does not count.
        long more = commits == Integer.MAX_VALUE
                ? commits
                : Math.min(commits, commitsWithinOneRead(runId, afterSeq, commits));
        List<Row> rows = database.read(sql -> sql.list(
                "SELECT seq, format, written_at, facts" + FROM_COMMIT,
                JournalTable::read,
                runId,
                runId,
                afterSeq,
                more + 1));
        List<JournalEntry> entries = new ArrayList<>();
        rows.forEach(row -> entries.addAll(row.entries()));
        entries.removeIf(entry -> entry.seq() <= afterSeq);
        return entries;
    }

    @Override
    public Map<String, Long> versions(Set<String> runIds) {
        List<String> all = List.copyOf(runIds);
        Map<String, Long> versions = new HashMap<>();
        for (int from = 0; from < all.size(); from += IDS_PER_QUERY) {
            List<String> some = all.subList(from, Math.min(all.size(), from + IDS_PER_QUERY));
            database.read(sql -> sql.list(
                            "SELECT id, (SELECT max(seq) FROM mortise_journal WHERE run_id = id) FROM mortise_runs WHERE id IN "
                                    + Sql.placeholders(some.size()),
                            row -> Map.entry(row.getString(1), row.getLong(2)),
                            some.toArray()))
                    .forEach(run -> versions.put(run.getKey(), run.getValue()));
        }
        return versions;
    }

    static Row read(ResultSet row) throws SQLException {
        return new Row(row.getLong(1), row.getInt(2), Sql.instant(row, 3), row.getBytes(4));
    }

    private int commitsWithinOneRead(String runId, long afterSeq, int commits) {
        List<Long> sizes = database.read(sql -> sql.list(
                "SELECT length(facts)" + FROM_COMMIT, row -> row.getLong(1), runId, runId, afterSeq, commits + 1L));
        return Sql.rowsWithin(BYTES_PER_READ, sizes.stream().skip(1).toList());
    }

    /** Another node may have ended the run and erased it, and with it the row that this commit would have met. */
    private boolean wasErased(Sql sql, Commit commit) throws SQLException {
        return database.isShared()
                && commit.before() != null
                && !sql.exists("SELECT 1 FROM mortise_runs WHERE id = ?", commit.runId());
    }

    /** A commit that is too large for one statement gets a row for each fact. */
    private List<Row> rowsOf(Commit commit) {
        Row whole = rowOf(commit.entries());
        return whole.facts().length <= database.largestStatement()
                ? List.of(whole)
                : commit.entries().stream().map(entry -> rowOf(List.of(entry))).toList();
    }

    private static Row rowOf(List<JournalEntry> entries) {
        JournalEntry first = entries.get(0);
        return new Row(
                first.seq(),
                Codec.FORMAT,
                first.time(),
                Codec.encodeFacts(entries.stream().map(JournalEntry::fact).toList()));
    }

    private static Object[] valuesOf(String runId, Row row) {
        return new Object[] {runId, row.seq(), row.format(), row.time(), row.facts()};
    }

    private static boolean contains(Sql sql, String runId, Row row) throws SQLException {
        return sql.list(
                        "SELECT facts FROM mortise_journal WHERE run_id = ? AND seq = ? AND written_at = ?",
                        stored -> Arrays.equals(stored.getBytes(1), row.facts()),
                        runId,
                        row.seq(),
                        row.time())
                .contains(true);
    }
}
