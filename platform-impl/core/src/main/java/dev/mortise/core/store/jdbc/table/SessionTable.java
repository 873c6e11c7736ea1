package dev.mortise.core.store.jdbc.table;

import dev.mortise.api.Failure;
import dev.mortise.api.Message;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.RunHeader;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.store.Commit;
import dev.mortise.core.store.SessionId;
import dev.mortise.core.store.codec.Codec;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.PagedQuery;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sessions: what was said in them, and whose turn it is. */
public final class SessionTable {
    private static final String RUNS = "FROM mortise_runs WHERE session_id = ? AND owner = ?";
    private static final String TRANSCRIPTS = "FROM mortise_transcripts WHERE session_id = ? AND owner = ?";

    private final Database database;

    /** A session in a list; {@code updatedAt} is when its last run was accepted. */
    public record Session(String id, String user, Instant createdAt, Instant updatedAt) {}

    public SessionTable(Database database) {
        this.database = database;
    }

    /** One user's sessions or, with none named, everybody's; newest first. */
    public Page<Session> list(@Nullable String owner, Page.Request page) {
        String name = "coalesce((SELECT u.name FROM mortise_users u WHERE u.id = s.owner), owner)";
        String updated = """
                coalesce((SELECT r.created_at FROM mortise_runs r WHERE r.session_id = s.id AND r.owner = s.owner
                ORDER BY r.ordinal DESC LIMIT 1), created_at)""";
        return new PagedQuery("id, " + name + ", created_at, " + updated, "mortise_sessions s")
                .where("owner = ?", owner)
                .newestFirst(
                        database,
                        page,
                        row -> new Session(
                                row.getString(1), row.getString(2), Sql.instant(row, 3), Sql.instant(row, 4)));
    }

    public boolean exists(SessionId session) {
        return database.read(sql -> sql.first(
                        "SELECT 1 FROM mortise_sessions WHERE id = ? AND owner = ?",
                        row -> true,
                        session.id(),
                        session.owner()))
                .isPresent();
    }

    /** The transcript, oldest first. The page's limit counts runs, so that no call is parted from its result. */
    public Page<Message> messages(SessionId session, Page.Request page) {
        Page<List<Message>> runs = new PagedQuery(
                        "messages",
                        "(SELECT owner, session_id, messages, position AS ordinal FROM mortise_transcripts) t")
                .where("session_id = ?", session.id())
                .where("owner = ?", session.owner())
                .oldestFirst(database, page, row -> Codec.messages(row.getBytes(1)));
        return new Page<>(runs.items().stream().flatMap(List::stream).toList(), runs.next());
    }

    /** The fact with which the session's next run begins. */
    public Fact.SessionJoined nextPlace(SessionId session) {
        return database.read(sql -> sql.first(
                        "SELECT position, state " + TRANSCRIPTS + " ORDER BY position DESC LIMIT 1",
                        row -> new Fact.SessionJoined(row.getLong(1) + 1, Codec.state(row.getBytes(2))),
                        session.id(),
                        session.owner()))
                .orElseGet(() -> new Fact.SessionJoined(0, Map.of()));
    }

    /** The first of the session's runs that have not ended, in order of arrival. */
    public List<String> unended(SessionId session, int most) {
        return database.read(sql -> unended(sql, session, most));
    }

    /** Makes the session or locks its row, so that runs from several nodes are numbered in the order of their commits. */
    public static Commit.Rider entering(SessionId session, Instant time) {
        return sql -> sql.update(
                "INSERT INTO mortise_sessions (owner, id, created_at) VALUES (?, ?, ?) ON CONFLICT (owner, id) DO UPDATE SET created_at = mortise_sessions.created_at",
                session.owner(),
                session.id(),
                time);
    }

    /** Locks the session as {@link #lock} does, and tells all nodes to read its history anew. */
    static void lockForErasure(Sql sql, SessionId session) throws SQLException {
        sql.update(
                "UPDATE mortise_sessions SET erasures = erasures + 1 WHERE id = ? AND owner = ?",
                session.id(),
                session.owner());
    }

    /** Keeps other nodes' runs out of the session until the transaction ends. */
    private static void lock(Sql sql, SessionId session) throws SQLException {
        sql.update(
                "UPDATE mortise_sessions SET created_at = created_at WHERE id = ? AND owner = ?",
                session.id(),
                session.owner());
    }

    /** Refuses a new run while the session has one that has not ended. */
    public static Commit.Rider unlessBusy(SessionId session) {
        return sql -> requireIdle(sql, session);
    }

    /** Refuses to reopen a run once its session has a later one. */
    public static Commit.Rider unlessOvertaken(RunHeader run) {
        return sql -> {
            lock(sql, SessionId.of(run));
            Optional<String> last = sql.first(
                    "SELECT id " + RUNS + " ORDER BY ordinal DESC LIMIT 1",
                    row -> row.getString(1),
                    run.sessionId(),
                    run.user().id());
            if (!last.equals(Optional.of(run.id()))) {
                throw Failure.permanent(
                        Failure.CONFLICT, "Session '" + run.sessionId() + "' has a later run. Fork this run instead.");
            }
        };
    }

    /** Gives a fork's session the history that its source began with. */
    public static Commit.Rider copying(SessionId from, long position, SessionId to) {
        return sql -> sql.update(
                "INSERT INTO mortise_transcripts (owner, session_id, position, run_id, state, messages, unclaimed) SELECT ?, ?, position, run_id, state, messages, unclaimed "
                        + TRANSCRIPTS + " AND position < ?",
                to.owner(),
                to.id(),
                from.id(),
                from.owner(),
                position);
    }

    static void requireIdle(Sql sql, SessionId session) throws SQLException {
        List<String> live = unended(sql, session, 1);
        if (!live.isEmpty()) {
            throw Failure.permanent(
                    Failure.CONFLICT,
                    "Run " + live.get(0) + " of session '" + session.id()
                            + "' has not ended. Wait for it, or cancel it.");
        }
    }

    private static List<String> unended(Sql sql, SessionId session, int most) throws SQLException {
        return sql.list(
                "SELECT id " + RUNS + " AND ended_at IS NULL ORDER BY ordinal LIMIT ?",
                row -> row.getString(1),
                session.id(),
                session.owner(),
                most);
    }
}
