package dev.mortise.core.service;

import dev.mortise.api.Failure;
import dev.mortise.api.Message;
import dev.mortise.api.Run;
import dev.mortise.api.User;
import dev.mortise.api.Wait;
import dev.mortise.core.engine.RunLoader;
import dev.mortise.core.machine.Identifiers;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.service.data.RunFilter;
import dev.mortise.core.store.SessionId;
import dev.mortise.core.store.jdbc.table.SessionTable;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists and erases what one user may see. Where an owner can be named, leaving it out means the user. */
public final class RunQueries {
    private final UserRuns runs;
    private final User user;
    private final RunLoader store;

    /** A user as a caller names them. The subject tells apart those who have had the same name. */
    public record Owner(String name, @Nullable String subject) {}

    public RunQueries(UserRuns runs) {
        this.runs = runs;
        this.user = runs.user();
        this.store = runs.parts().store();
    }

    /** Newest first. */
    public Page<Run> runs(RunFilter filter, Page.Request page) {
        return narrowed(filter)
                .map(own -> store.runs().list(own, page))
                .orElseGet(Page::empty)
                .map(run -> run.status() == Run.Status.RUNNING
                        ? runs.find(run.id())
                                .filter(now -> now.status() == run.status())
                                .orElse(run)
                        : run);
    }

    public long count(RunFilter filter) {
        return narrowed(filter).map(store.runs()::count).orElse(0L);
    }

    /** The user's own run whose idempotency key is the greatest that begins so. It is for keys in hexadecimal. */
    public Optional<Run> requested(String keyPrefix) {
        return store.runs().latestRequested(user.id(), keyPrefix).flatMap(runs::find);
    }

    /** Those that the user may answer, oldest first. */
    public Page<Wait> waits(Page.Request page) {
        return store.waits().answerableBy(user, page);
    }

    /** Newest first. An admin who names no owner gets everybody's. */
    public Page<SessionTable.Session> sessions(@Nullable Owner owner, Page.Request page) {
        return owner == null && user.hasRole(User.ADMIN)
                ? store.sessions().list(null, page)
                : idOf(owner).map(id -> store.sessions().list(id, page)).orElseGet(Page::empty);
    }

    /** What the session's ended runs said, oldest first. The page's limit counts runs. */
    public Page<Message> messages(@Nullable Owner owner, String sessionId, Page.Request page) {
        return store.sessions().messages(session(owner, sessionId), page);
    }

    public void deleteRun(String runId) {
        Run run = runs.require(runId);
        runs.parts().children().cancelAfter(run);
        store.eraser().run(runId, SessionId.of(run));
    }

    public void deleteSession(@Nullable Owner owner, String sessionId) {
        SessionId session = session(owner, sessionId);
        store.runs().withParts(session).forEach(runs.parts().children()::cancelAfter);
        store.eraser().session(session);
    }

    /** The filter as the store takes it; empty if it asks for runs that the user may not see. */
    private Optional<RunFilter> narrowed(RunFilter filter) {
        Stream.of(filter.agent(), filter.sessionId(), filter.user(), filter.module())
                .filter(Objects::nonNull)
                .forEach(value -> Identifiers.check("A filter", value));
        if (filter.user() == null && user.hasRole(User.ADMIN)) {
            return Optional.of(filter);
        }
        return idOf(filter.user() == null ? null : new Owner(filter.user(), filter.subject()))
                .map(filter::ofUser);
    }

    private SessionId session(@Nullable Owner owner, String id) {
        String name = owner == null ? user.name() : owner.name();
        return (Identifiers.isValid(name) && Identifiers.isValid(id) ? idOf(owner) : Optional.<String>empty())
                .map(ownerId -> new SessionId(ownerId, id))
                .filter(store.sessions()::exists)
                .orElseThrow(
                        () -> Failure.permanent(Failure.NOT_FOUND, "User '" + name + "' has no session '" + id + "'."));
    }

    private Optional<String> idOf(@Nullable Owner owner) {
        return owner == null
                ? Optional.of(user.id())
                : new UserDirectory(store.users()).idOf(owner.name(), owner.subject(), user);
    }
}
