package dev.mortise.core.store;

import dev.mortise.api.Message;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.service.data.SessionFilter;
import dev.mortise.core.service.data.SessionSummary;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sessions: what their ended runs said, and which run is next. */
public interface SessionStore {
    /**
     * What a stretch of a session has left.
     *
     * @param unclaimed what callers set in state and no step used, the latest for each name
     * @param end the position that follows it
     */
    record HistoryRange(List<Message> messages, Map<String, JsonValue> unclaimed, long end) {}

    /** One user's sessions or, with none named, everybody's. */
    Page<SessionSummary> list(@Nullable String owner, SessionFilter filter, Page.Request page);

    void rename(SessionId session, String title);

    /** Changes if any of the session's runs is erased, or if the session begins anew. Empty if there is no such session. */
    Optional<String> version(SessionId session);

    /** Oldest first. The page's limit counts runs, so that no call is parted from its result. */
    Page<Message> messages(SessionId session, Page.Request page);

    /** From one position up to another, which is left out. It ends sooner if it is large. */
    HistoryRange between(SessionId session, long from, long to);

    /** The fact with which the session's next run begins. */
    Fact.SessionJoined nextPosition(SessionId session);

    /** Whether no run has come after this one in the session. */
    boolean isLatest(SessionId session, String runId);

    /** The session's runs that have not ended, in order of arrival. */
    List<String> unended(SessionId session);

    /** The queued one whose turn it is: the oldest or, while others wait, the oldest that may go on beside them. */
    Optional<String> nextQueued(SessionId session);

    /** The sessions in which it is the turn of a queued run. */
    List<SessionId> stalled();
}
