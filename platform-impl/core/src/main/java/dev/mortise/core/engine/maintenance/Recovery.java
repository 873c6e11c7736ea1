package dev.mortise.core.engine.maintenance;

import dev.mortise.core.engine.Dispatcher;
import dev.mortise.core.engine.RunCommitter;
import dev.mortise.core.engine.SessionQueue;
import dev.mortise.core.engine.WaitResolver;
import dev.mortise.core.engine.Worker;
import dev.mortise.core.schedule.BackgroundTasks;
import dev.mortise.core.store.StoreHealth;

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
        committer.resolveDoubts(background);
        dispatcher.recover(worker);
        repair();
    }

    /** The part of it that another node's crash makes necessary too. */
    void repair() {
        sessions.admitStalled();
        waits.matchAllSignals();
    }

    /** Recovers if the store has come back, or has failed work that no caller will repeat. */
    void recoverIfNeeded() {
        boolean cameBack = store.check();
        if (background.hasDroppedWork() || cameBack) {
            background.now(this::recover);
        }
    }
}
