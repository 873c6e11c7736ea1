package dev.mortise.core.service;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.Failure;
import dev.mortise.api.Message;
import dev.mortise.api.User;
import dev.mortise.core.engine.followup.ChildRuns;
import dev.mortise.core.machine.Identifiers;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.service.data.SessionFilter;
import dev.mortise.core.service.data.SessionSummary;
import dev.mortise.core.service.data.UserName;
import dev.mortise.core.store.SessionId;
import dev.mortise.core.store.Store;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The sessions that one user may see. Where an owner can be named, leaving it out means the user. */
public final class Sessions {
    private final User user;
    private final Store store;
    private final ChildRuns children;
    private final UserDirectory users;
    private final PrivateTools privateTools;
    private final Audit audit;

    Sessions(User user, Store store, ChildRuns children, UserDirectory users, PrivateTools privateTools, Audit audit) {
        this.user = user;
        this.privateTools = privateTools;
        this.audit = audit;
        this.store = store;
        this.children = children;
        this.users = users;
    }

    /** An admin who names no owner gets everybody's. */
    public Page<SessionSummary> list(@Nullable UserName owner, SessionFilter filter, Page.Request page) {
        Optional.ofNullable(filter.text()).ifPresent(text -> Identifiers.check("A filter", text));
        return owner == null && Access.isAdmin(user)
                ? store.sessions()
                        .list(null, user.tenant().map(filter::inTenant).orElse(filter), page)
                : users.idOf(owner, user)
                        .map(id -> store.sessions().list(id, filter, page))
                        .orElseGet(Page::empty);
    }

    /** What the session's ended runs said, oldest first. The page's limit counts runs. */
    public Page<Message> messages(@Nullable UserName owner, String id, Page.Request page) {
        return store.sessions().messages(require(owner, id), page).map(message -> privateTools.served(user, message));
    }

    public void rename(@Nullable UserName owner, String id, String title) {
        store.sessions().rename(require(owner, id), Identifiers.check("A session's title", title.strip()));
    }

    public void delete(@Nullable UserName owner, String id) {
        SessionId session = require(owner, id);
        store.runs().parents(session).forEach(children::cancelAllOf);
        UserName named = requireNonNullElse(owner, new UserName(user.name(), null));
        store.eraser()
                .eraseSession(
                        session,
                        audit.entry(
                                "session.erased",
                                users.selfOr(owner, user).orElseThrow().tenant(),
                                session.owner(),
                                Map.of("user", named.name())));
    }

    /** @throws Failure if that owner has no such session, or it is not for the user to know */
    private SessionId require(@Nullable UserName owner, String id) {
        String name = owner == null ? user.name() : owner.name();
        return (Identifiers.isValid(name) && Identifiers.isValid(id)
                        ? users.idOf(owner, user)
                        : Optional.<String>empty())
                .map(ownerId -> new SessionId(ownerId, id))
                .filter(session -> store.sessions().version(session).isPresent())
                .orElseThrow(
                        () -> Failure.permanent(Failure.NOT_FOUND, "User '" + name + "' has no session '" + id + "'."));
    }
}
