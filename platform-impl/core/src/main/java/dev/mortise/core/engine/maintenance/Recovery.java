package dev.mortise.core.engine.maintenance;

import dev.mortise.core.engine.Dispatcher;
import dev.mortise.core.engine.RunCommitter;
import dev.mortise.core.engine.Worker;
import dev.mortise.core.engine.followup.SessionQueue;
import dev.mortise.core.engine.followup.WaitResolver;
import dev.mortise.core.store.StoreHealth;
import dev.mortise.core.threads.BackgroundTasks;

/** Goes on with all that a crash, or a failure of the store, has left undone. It is safe to repeat, on any number of nodes at once. */
public record Recovery(
        StoreHealth store,
        RunCommitter committer,
        Worker worker,
        Dispatcher dispatcher,
        SessionQueue sessions,
        WaitResolver waits,
        BackgroundTasks background) {
    void recover() {
        dispatcher.recover(worker);
        repair();
        sessions.recount();
    }

    /** The part of it that another node's crash makes necessary too. */
    void repair() {
        sessions.admitStalled();
        waits.matchAllSignals();
    }

    /** Recovers if the store has come back, or has failed work that no caller will repeat. */
    void recoverIfNeeded() {
        boolean cameBack = store.check();
        committer.resolveDoubts(background);
        if (background.takeDroppedFlag() || cameBack) {
            background.runQuietly(this::recover);
        }
    }
}
