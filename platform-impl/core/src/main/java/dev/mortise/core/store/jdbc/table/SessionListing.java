package dev.mortise.core.store.jdbc.table;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.Run;
import dev.mortise.core.json.MessageText;
import dev.mortise.core.machine.frame.ImmutableCopies;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.service.data.SessionFilter;
import dev.mortise.core.service.data.SessionSummary;
import dev.mortise.core.store.SessionId;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.PagedQuery;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists sessions. A title that nobody has given is read from the session's runs, so that it is erased with them. */
record SessionListing(Database database) {
    private static final int TITLE_LENGTH = 100;
    private static final String SUMMARY = """
            SELECT coalesce((SELECT u.name FROM mortise_users u WHERE u.id = s.owner), s.owner), s.title,
              (SELECT f.input FROM mortise_runs f WHERE f.session_id = s.id AND f.owner = s.owner AND f.input IS NOT NULL ORDER BY f.ordinal LIMIT 1),
              r.agent,
              coalesce((SELECT w.status FROM mortise_runs w WHERE w.session_id = s.id AND w.owner = s.owner AND w.ended_at IS NULL ORDER BY w.ordinal LIMIT 1), r.status),
              s.created_at, r.created_at
            FROM mortise_sessions s JOIN mortise_runs r
              ON r.ordinal = (SELECT max(l.ordinal) FROM mortise_runs l WHERE l.session_id = s.id AND l.owner = s.owner)
            WHERE s.id = ? AND s.owner = ?""";

    Page<SessionSummary> list(@Nullable String owner, SessionFilter filter, Page.Request page) {
        boolean byLastRun = filter.order() == SessionFilter.Order.UPDATED;
        String id = byLastRun ? "listed.session_id" : "listed.id";
        String itsRuns = " FROM mortise_runs r WHERE r.session_id = " + id + " AND r.owner = listed.owner";
        var sessions = new PagedQuery(
                        "owner, " + id, (byLastRun ? "mortise_runs" : "mortise_sessions") + " listed", "ordinal")
                .where("owner = ?", owner)
                .where("tenant = ? AND tenant <> ''", filter.tenant());
        if (byLastRun) {
            sessions.search("ordinal = (SELECT max(r.ordinal)" + itsRuns + ")", List.of());
        }
        if (filter.text() != null) {
            var text = SearchText.typed(filter.text());
            sessions.search(
                    "((SELECT 1 FROM mortise_sessions s WHERE s.id = " + id + " AND s.owner = listed.owner AND "
                            + text.in("s.words") + ") = 1 OR (SELECT 1" + itsRuns + " AND " + text.in("r.words")
                            + " LIMIT 1) = 1)",
                    ImmutableCopies.plus(text.patterns(), text.patterns()));
        }
        Page<SessionId> found =
                sessions.newestFirst(database, page, row -> new SessionId(row.getString(1), row.getString(2)));
        return new Page<>(database.read(sql -> summaries(sql, found.items())), found.next());
    }

    private static List<SessionSummary> summaries(Sql sql, List<SessionId> sessions) throws SQLException {
        List<SessionSummary> summaries = new ArrayList<>();
        for (SessionId session : sessions) {
            summaries.addAll(sql.list(SUMMARY, row -> read(session, row), session.id(), session.owner()));
        }
        return summaries;
    }

    private static SessionSummary read(SessionId session, ResultSet row) throws SQLException {
        return new SessionSummary(
                session.id(),
                row.getString(1),
                requireNonNullElse(
                        row.getString(2), MessageText.excerpt(requireNonNullElse(row.getString(3), ""), TITLE_LENGTH)),
                row.getString(4),
                Run.Status.valueOf(row.getString(5)),
                Sql.instant(row, 6),
                Sql.instant(row, 7));
    }
}
