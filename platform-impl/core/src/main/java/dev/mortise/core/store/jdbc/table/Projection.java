package dev.mortise.core.store.jdbc.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.core.machine.OpenWait;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.RunHeader;
import dev.mortise.core.machine.state.StateValues;
import dev.mortise.core.store.Commit;
import dev.mortise.core.store.RunSummary;
import dev.mortise.core.store.codec.Codec;
import dev.mortise.core.store.jdbc.sql.Sql;
import jakarta.json.JsonValue;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a commit changes in the tables that are derived from the journal: runs, sessions, transcripts and waits. */
public final class Projection implements Sql.Work<Boolean> {
    /** The conflict is with a run that another node has just stored under the same idempotency key. */
    private static final String INSERT_RUN = """
            INSERT INTO mortise_runs
            (id, owner, session_id, agent, status, lineup, request_key, request_hash, created_at, ended_at, summary, parent_id)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING""";

    private final List<Change> changes = new ArrayList<>();

    private record Change(String statement, List<@Nullable Object> values) {}

    private Projection() {}

    /** Encodes everything now, so that the one writing thread has only SQL to do. */
    static Projection of(Commit commit, JournalTable.@Nullable Request request) {
        var rows = new Projection();
        RunState before = commit.before();
        RunState after = commit.after();
        List<OpenWait> opened = commit.openedWaits();
        List<OpenWait> closed = commit.closedWaits();
        if (before == null) {
            rows.insertRun(after, request);
        } else if (before.status() != after.status() || !opened.isEmpty() || !closed.isEmpty()) {
            rows.add(
                    "UPDATE mortise_runs SET status = ?, ended_at = ?, summary = ? WHERE id = ?",
                    after.status().name(),
                    after.endedAt().orElse(null),
                    Codec.encode(RunSummary.of(after)),
                    after.run().id());
        }
        closed.forEach(
                wait -> rows.add("DELETE FROM mortise_waits WHERE run_id = ? AND id = ?", wait.runId(), wait.id()));
        opened.forEach(rows::insertWait);
        if (commit.wakes()) {
            rows.add(
                    "INSERT INTO mortise_wakeups VALUES (?, ?, ?) ON CONFLICT (run_id) DO UPDATE SET seq = excluded.seq",
                    after.run().id(),
                    after.seq(),
                    commit.entries().get(0).time().plus(DueWorkTable.PATIENCE));
        }
        after.position().ifPresent(position -> rows.transcribe(commit, position));
        return rows;
    }

    /** Joins names so that SQL can look for a whole one. */
    static String joined(Collection<String> names) {
        return names.isEmpty() ? "" : "\n" + String.join("\n", names) + "\n";
    }

    @Override
    public Boolean on(Sql sql) throws SQLException {
        for (Change change : changes) {
            if (sql.update(change.statement(), change.values().toArray()) == 0
                    && change.statement().equals(INSERT_RUN)) {
                throw RunTable.keyReused();
            }
        }
        return true;
    }

    private void insertRun(RunState state, JournalTable.@Nullable Request request) {
        RunHeader run = state.run();
        add(
                "INSERT INTO mortise_sessions (owner, id, created_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                run.user().id(),
                run.sessionId(),
                state.createdAt());
        String pins = joined(run.originIds());
        String lineup = UUID.nameUUIDFromBytes(pins.getBytes(UTF_8)).toString();
        add(
                "INSERT INTO mortise_lineups VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                lineup,
                joined(run.pins().stream().map(RunHeader.Pin::name).toList()),
                pins);
        add(
                INSERT_RUN,
                run.id(),
                run.user().id(),
                run.sessionId(),
                run.agent(),
                state.status().name(),
                lineup,
                request == null ? null : request.key(),
                request == null ? null : request.digest(),
                state.createdAt(),
                state.endedAt().orElse(null),
                Codec.encode(RunSummary.of(state)),
                run.parent());
    }

    private void insertWait(OpenWait wait) {
        add(
                "INSERT INTO mortise_waits (run_id, id, kind, owner, roles, signal_key, expires_at, body) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                wait.runId(),
                wait.id(),
                wait.kind(),
                wait.owner(),
                joined(wait.roles()),
                wait.signalKey().orElse(null),
                wait.expiresAt().orElse(null),
                Codec.encode(wait));
    }

    /** A run that is retried takes back what it had said, and says it again when it ends. */
    private void transcribe(Commit commit, long position) {
        RunState state = commit.after();
        RunHeader run = state.run();
        if (commit.hadEnded()) {
            add(
                    "DELETE FROM mortise_transcripts WHERE owner = ? AND session_id = ? AND position = ?",
                    run.user().id(),
                    run.sessionId(),
                    position);
        }
        if (state.ending().isPresent()) {
            StateValues values = state.values();
            Map<String, JsonValue> unclaimed = values.unclaimed();
            add(
                    "INSERT INTO mortise_transcripts (owner, session_id, position, run_id, state, messages, unclaimed) VALUES (?, ?, ?, ?, ?, ?, ?)",
                    run.user().id(),
                    run.sessionId(),
                    position,
                    run.id(),
                    Codec.encode(values.lasting()),
                    Codec.encode(state.transcript()),
                    unclaimed.isEmpty() ? null : Codec.encode(unclaimed));
        }
    }

    private void add(String statement, @Nullable Object... values) {
        changes.add(new Change(statement, Arrays.asList(values)));
    }
}
