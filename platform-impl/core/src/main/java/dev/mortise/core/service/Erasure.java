package dev.mortise.core.service;

import dev.mortise.api.Run;
import dev.mortise.api.User;
import dev.mortise.core.engine.followup.ChildRuns;
import dev.mortise.core.machine.Identifiers;
import dev.mortise.core.service.data.UserName;
import dev.mortise.core.store.SessionId;
import dev.mortise.core.store.Store;

/** Erases a run, or what modules keep about a user. {@link Sessions} erases sessions. */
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
        store.eraser().eraseRun(runId, SessionId.of(run));
    }

    public void deleteModuleData(UserName owner) {
        store.eraser().moduleDataOf(users.requireIdOf(owner, user));
    }

    /** Erases the user's own signals under a key that no question has taken, and says how many there were. */
    public int withdrawSignals(String key) {
        return store.signals().withdraw(Identifiers.check("A signal's key", key), user);
    }
}
