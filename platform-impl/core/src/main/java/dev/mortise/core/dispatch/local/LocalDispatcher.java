package dev.mortise.core.dispatch.local;

import dev.mortise.api.Run;
import dev.mortise.core.engine.AttemptId;
import dev.mortise.core.engine.ClaimRule;
import dev.mortise.core.engine.Dispatcher;
import dev.mortise.core.engine.Worker;
import dev.mortise.core.engine.admission.Demands;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.store.Store;
import dev.mortise.core.threads.BackgroundTasks;
import dev.mortise.core.threads.Demand;
import dev.mortise.core.threads.EngineThreads;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs every step on this server. A commit claims the steps that it leaves pending, so a step costs no commit of its own. While
 * the threads are all busy, a run that is not under way claims nothing, and waits as an id alone.
 */
public final class LocalDispatcher implements Dispatcher {
    /** Its name in {@code mortise.scheduler}. */
    public static final String NAME = "embedded";

    private final Store store;
    private final EngineThreads threads;
    private final BackgroundTasks background;
    private final Set<String> deferred = ConcurrentHashMap.newKeySet();
    private volatile boolean crashed;

    public LocalDispatcher(Store store, EngineThreads threads, BackgroundTasks background) {
        this.store = store;
        this.threads = threads;
        this.background = background;
    }

    @Override
    public boolean claimsAtOnce(RunState run, boolean runIsUnderWay) {
        return runIsUnderWay || hasRoomFor(run);
    }

    @Override
    public boolean hasRoomFor(RunState run) {
        return threads.hasRoom(Demands.of(run));
    }

    @Override
    public void afterCrash() {
        crashed = true;
    }

    @Override
    public boolean wasLostInCrash(AttemptId attempt) {
        return crashed;
    }

    @Override
    public void dispatch(RunState after, Worker worker) {
        if (after.status() == Run.Status.RUNNING) {
            defer(Demands.of(after), worker);
        }
    }

    /** No other server can be at work, so every open attempt that is not this server's own was lost. */
    @Override
    public void recover(Worker worker) {
        if (!store.server().scheduler().equals(NAME)) {
            store.server().setScheduler(NAME);
        }
        background.each(store.runs().running(), run -> {
            var demand = new Demand(run.owner(), run.id(), run.bytes(), run.child());
            if (worker.isWorkingOn(run.id()) || (!demand.isLarge() && threads.hasRoom(demand))) {
                resume(run.id(), worker);
            } else {
                defer(demand, worker);
            }
        });
    }

    private void defer(Demand demand, Worker worker) {
        String runId = demand.runId();
        if (deferred.add(runId)) {
            threads.defer(demand, () -> {
                deferred.remove(runId);
                background.runQuietly(() -> resume(runId, worker));
            });
        }
    }

    private static void resume(String runId, Worker worker) {
        worker.advance(runId, noFacts -> {}, ClaimRule.ALL);
    }
}
