package dev.mortise.core.engine.maintenance;

import dev.mortise.core.Engine;
import dev.mortise.core.engine.BackgroundTasks;
import dev.mortise.core.engine.Duties;
import dev.mortise.core.engine.RunCoordinator;
import dev.mortise.core.engine.RunLoader;
import dev.mortise.core.engine.SessionQueue;
import dev.mortise.core.engine.WaitResolver;
import dev.mortise.core.engine.Workings;
import dev.mortise.core.engine.events.ObserverNotifier;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;

/** The duties of a server that has its store alone: it recovers every run, and keeps every timer. */
public final class Maintenance implements Duties {
    private final RunLoader store;
    private final RunCoordinator driver;
    private final SessionQueue turns;
    private final WaitResolver answers;
    private final BackgroundTasks chores;
    private final ObserverNotifier reporter;
    private final Retention retention;
    private final InstantSource clock;

    public Maintenance(Workings workings) {
        store = workings.store();
        driver = workings.driver();
        turns = workings.turns();
        answers = workings.answers();
        chores = workings.chores();
        reporter = workings.reporter();
        retention = workings.retention();
        clock = workings.clock();
        driver.onCommit(turns::committed);
    }

    @Override
    public void recover() {
        store.wakeUps().handOver(Engine.EMBEDDED);
        reporter.start(clock.instant());
        resume();
    }

    @Override
    public synchronized Optional<Duration> attend() {
        if (store.database().problem().isPresent()) {
            store.database().probe();
            resume();
        } else if (store.hasSetAside().getAndSet(false)) {
            turns.recover();
        }
        Optional<Instant> next = answers.expire();
        Instant now = clock.instant();
        return retention.attend(now) ? Optional.of(Duration.ZERO) : next.map(time -> Duration.between(now, time));
    }

    @Override
    public int backlog() {
        return turns.queued();
    }

    @Override
    public void stop(boolean clean) {
        if (clean) {
            reporter.stop();
        }
    }

    private void resume() {
        driver.resolveDoubts();
        chores.each(store.runs().running(), runId -> driver.change(runId, batch -> {}));
        turns.recover();
        answers.matchAll();
    }
}
