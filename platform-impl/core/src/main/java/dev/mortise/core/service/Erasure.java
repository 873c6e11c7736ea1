package dev.mortise.core.service;

import dev.mortise.api.Run;
import dev.mortise.api.User;
import dev.mortise.core.engine.followup.ChildRuns;
import dev.mortise.core.engine.maintenance.UserErasure;
import dev.mortise.core.machine.Identifiers;
import dev.mortise.core.service.data.ErasedCounts;
import dev.mortise.core.service.data.UserName;
import dev.mortise.core.store.SessionId;
import dev.mortise.core.store.Store;
import dev.mortise.core.store.UserStore;
import java.util.Map;

/** Erases a run, a person, or a part of what they have. {@link Sessions} erases sessions. */
public final class Erasure {
    private final User user;
    private final Store store;
    private final RunReader reader;
    private final ChildRuns children;
    private final UserDirectory users;
    private final UserErasure people;
    private final Audit audit;

    Erasure(Audit audit, Store store, RunReader reader, ChildRuns children, UserDirectory users, UserErasure people) {
        this.user = audit.user();
        this.audit = audit;
        this.store = store;
        this.reader = reader;
        this.children = children;
        this.users = users;
        this.people = people;
    }

    public void deleteRun(String runId) {
        Run run = reader.require(user, runId);
        children.cancelAllOf(run);
        store.eraser()
                .eraseRun(
                        runId,
                        SessionId.of(run),
                        audit.entry(
                                "run.erased",
                                run.tenant().orElse(""),
                                run.userId(),
                                Map.of("user", run.user(), "runId", runId)));
    }

    public void deleteModuleData(UserName owner) {
        UserStore.Person person = users.require(owner, user);
        store.eraser()
                .moduleDataOf(
                        person.id(),
                        audit.entry("storage.erased", person.tenant(), person.id(), Map.of("user", owner.name())));
    }

    /** Cancels the person's runs, and erases all that they have. It is for that person, or for an admin. */
    public ErasedCounts deleteUser(UserName meant) {
        UserStore.Person person = users.requireKnown(meant, user);
        return people.erase(
                person.id(), audit.entry("user.erased", person.tenant(), person.id(), Map.of("user", meant.name())));
    }

    /** Erases the user's own signals under a key that no question has taken, and says how many there were. */
    public int withdrawSignals(String key) {
        return store.signals().withdraw(Identifiers.check("A signal's key", key), user);
    }
}
