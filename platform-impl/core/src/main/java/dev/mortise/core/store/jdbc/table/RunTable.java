package dev.mortise.core.store.jdbc.table;

import dev.mortise.api.Failure;
import dev.mortise.api.Run;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.service.data.RunFilter;
import dev.mortise.core.store.Commit;
import dev.mortise.core.store.RunSummary;
import dev.mortise.core.store.SessionId;
import dev.mortise.core.store.codec.Codec;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.PagedQuery;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds runs without folding them. */
public final class RunTable {
    /** The index on status leaves completed runs out, and is used only by a query that says so. */
    private static final String INCOMPLETE = "status <> 'COMPLETED'";

    private static final int FEW = 10_000;

    private final Database database;

    /** A run that was asked for under an idempotency key, and the digest of that request. */
    public record Requested(String runId, String digest) {}

    public RunTable(Database database) {
        this.database = database;
    }

    public Optional<Run> find(String runId) {
        return database.read(sql -> sql.<Run>first(
                "SELECT " + RunSummary.COLUMNS + " FROM mortise_runs WHERE id = ?", RunSummary::read, runId));
    }

    /** Newest first. */
    public Page<Run> list(RunFilter filter, Page.Request page) {
        return matching(filter).newestFirst(database, page, RunSummary::read);
    }

    public long count(RunFilter filter) {
        return matching(filter).count(database);
    }

    private PagedQuery matching(RunFilter filter) {
        PagedQuery runs = new PagedQuery(RunSummary.COLUMNS, "mortise_runs")
                .where("agent = ?", filter.agent())
                .where("session_id = ?", filter.sessionId())
                .where("owner = ?", filter.user());
        if (filter.status() != null) {
            runs.where(
                    filter.status() == Run.Status.COMPLETED ? "status = ?" : "status = ? AND " + INCOMPLETE,
                    filter.status().name());
        }
        if (filter.module() != null) {
            runs.whereIn("lineup", lineupsWith(filter.module()));
        }
        if (filter.since() != null) {
            // The sum keeps the planner from the index on time, by which it would have to sort every match.
            runs.where("created_at + 0 >= ?", filter.since()).where("ordinal >= ?", firstSince(filter.since()));
        }
        return runs;
    }

    private List<String> lineupsWith(String module) {
        return database.read(sql -> sql.list(
                "SELECT id FROM mortise_lineups WHERE " + PagedQuery.holds("modules"),
                row -> row.getString(1),
                Projection.joined(List.of(module))));
    }

    /** Where a search for the runs since a time can stop. If they are many, a page fills without that. */
    private long firstSince(Instant time) {
        return database.read(sql -> sql.list(
                        "SELECT count(*), min(ordinal) FROM (SELECT ordinal FROM mortise_runs WHERE created_at >= ? LIMIT ?) recent",
                        row -> switch (row.getInt(1)) {
                            case 0 -> Long.MAX_VALUE;
                            case FEW -> 0L;
                            default -> row.getLong(2);
                        },
                        time,
                        FEW))
                .get(0);
    }

    /** In order of arrival. */
    public List<String> running() {
        return database.read(sql -> sql.list(
                "SELECT id FROM mortise_runs WHERE status = 'RUNNING' AND " + INCOMPLETE + " ORDER BY ordinal",
                row -> row.getString(1)));
    }

    public Map<SessionId, Integer> queuedBySession() {
        return database
                .read(sql -> sql.list(
                        "SELECT owner, session_id, count(*) FROM mortise_runs WHERE status = 'QUEUED' AND " + INCOMPLETE
                                + " GROUP BY owner, session_id",
                        row -> Map.entry(new SessionId(row.getString(1), row.getString(2)), row.getInt(3))))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Among the latest runs, those that have not ended, and those that did within a while before the last to end. */
    public List<String> lastActive(Duration within, int most) {
        var latest = database.read(sql -> sql.list(
                "SELECT id, ended_at FROM mortise_runs WHERE status NOT IN ('QUEUED', 'WAITING') ORDER BY ordinal DESC LIMIT ?",
                row -> Map.entry(row.getString(1), row.getLong(2) == 0 ? Instant.MAX : Sql.instant(row, 2)),
                most));
        Instant last = latest.stream()
                .map(Map.Entry::getValue)
                .filter(Instant.MAX::isAfter)
                .max(Comparator.naturalOrder())
                .orElse(Instant.EPOCH);
        return latest.stream()
                .filter(run -> run.getValue().isAfter(last.minus(within)))
                .map(Map.Entry::getKey)
                .toList();
    }

    public Optional<Requested> requested(String owner, String key) {
        return database.read(sql -> requested(sql, owner, key));
    }

    /** The id of the run whose hexadecimal idempotency key is the greatest that begins so. */
    public Optional<String> latestRequested(String owner, String keyPrefix) {
        return database
                .read(sql -> sql.list(
                        "SELECT id FROM mortise_runs WHERE owner = ? AND request_key >= ? AND request_key < ? ORDER BY request_key DESC LIMIT 1",
                        row -> row.getString(1),
                        owner,
                        keyPrefix,
                        keyPrefix + "g"))
                .stream()
                .findFirst();
    }

    /** Refuses a new run, with {@code key_reused}, if one under the same key has been stored meanwhile. */
    public static Commit.Rider unlessRequested(String owner, String key) {
        return sql -> {
            if (requested(sql, owner, key).isPresent()) {
                throw keyReused();
            }
        };
    }

    /** Refuses a part of a run that is another user's, or has ended. Until the commit, that run can do neither. */
    public static Commit.Rider whileUnended(String parentId, String owner) {
        return sql -> {
            if (sql.update(
                            "UPDATE mortise_runs SET status = status WHERE id = ? AND owner = ? AND ended_at IS NULL",
                            parentId,
                            owner)
                    == 0) {
                throw Failure.permanent(
                        Failure.CONFLICT,
                        "The parent '" + parentId + "' is not a run of this user's that has yet to end.");
            }
        };
    }

    /** Those of a session's runs that have parts. */
    public List<Run> withParts(SessionId session) {
        return database.read(sql -> sql.<Run>list(
                "SELECT " + RunSummary.COLUMNS
                        + " FROM mortise_runs r WHERE session_id = ? AND owner = ? AND EXISTS (SELECT 1 FROM mortise_runs p WHERE p.parent_id = r.id)",
                RunSummary::read,
                session.id(),
                session.owner()));
    }

    /** The runs that are parts of this one. */
    public List<Run> parts(String parentId) {
        return database.read(sql -> sql.<Run>list(
                "SELECT " + RunSummary.COLUMNS + " FROM mortise_runs WHERE parent_id = ?", RunSummary::read, parentId));
    }

    static Failure keyReused() {
        return Failure.permanent(Failure.KEY_REUSED, "This idempotency key was used for a different request.");
    }

    /** How many runs that have not ended are pinned to each origin. */
    public Map<String, Long> pinned() {
        Map<String, Long> counts = new HashMap<>();
        var groups = database.read(sql -> sql.list(
                "SELECT pins, runs FROM mortise_lineups JOIN (SELECT lineup, count(*) AS runs FROM mortise_runs WHERE ended_at IS NULL GROUP BY lineup) unended ON lineup = id",
                row -> Map.entry(row.getString(1), row.getLong(2))));
        groups.forEach(group ->
                group.getKey().strip().lines().forEach(origin -> counts.merge(origin, group.getValue(), Long::sum)));
        return counts;
    }

    /**
     * Shows a run as failed and drops its waits, so that it holds up neither its session nor the timers. Its facts stay
     * as they are.
     */
    public Optional<Run> setAside(String runId, String why, Instant now) {
        return database.write(sql -> {
            Optional<Run> failed = sql.first(
                    "SELECT " + RunSummary.COLUMNS + " FROM mortise_runs WHERE id = ? AND ended_at IS NULL",
                    row -> RunSummary.unreadable(row, why, now),
                    runId);
            if (failed.isPresent()) {
                sql.update(
                        "UPDATE mortise_runs SET status = 'FAILED', ended_at = ?, summary = ? WHERE id = ?",
                        now,
                        Codec.encode(failed.get()),
                        runId);
                sql.update("DELETE FROM mortise_waits WHERE run_id = ?", runId);
            }
            return failed;
        });
    }

    private static Optional<Requested> requested(Sql sql, String owner, String key) throws SQLException {
        return sql.first(
                "SELECT id, request_hash FROM mortise_runs WHERE owner = ? AND request_key = ?",
                row -> new Requested(row.getString(1), row.getString(2)),
                owner,
                key);
    }
}
