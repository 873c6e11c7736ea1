package dev.mortise.core.service;

import dev.mortise.api.Run;
import dev.mortise.api.User;
import dev.mortise.core.engine.ChildRuns;
import dev.mortise.core.service.data.UserName;
import dev.mortise.core.store.SessionId;
import dev.mortise.core.store.Store;
import org.jspecify.annotations.Nullable;

/** Erases what one user may see. Where an owner can be named, leaving it out means the user. */
public final class Erasure {
    private final User user;
    private final Store store;
    private final RunReader reader;
    private final ChildRuns children;
    private final UserDirectory users;

    Erasure(User user, Store store, RunReader reader, ChildRuns children, UserDirectory users) {
        this.user = user;
        this.store = store;
        this.reader = reader;
        this.children = children;
        this.users = users;
    }

    public void deleteRun(String runId) {
        Run run = reader.require(user, runId);
        children.cancelAllOf(run);
        store.eraser().run(runId, SessionId.of(run));
    }

    public void deleteSession(@Nullable UserName owner, String sessionId) {
        SessionId session = users.sessionOf(owner, sessionId, user);
        store.runs().parents(session).forEach(children::cancelAllOf);
        store.eraser().session(session);
    }

    public void deleteModuleData(UserName owner) {
        store.eraser().moduleDataOf(users.requireIdOf(owner, user));
    }
}
