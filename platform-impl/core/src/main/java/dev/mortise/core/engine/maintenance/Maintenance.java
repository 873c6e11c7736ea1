package dev.mortise.core.engine.maintenance;

import dev.mortise.core.engine.followup.OutageSleepers;
import dev.mortise.core.engine.followup.RemoteRunWatcher;
import dev.mortise.core.engine.followup.SessionQueue;
import dev.mortise.core.engine.followup.WaitResolver;
import dev.mortise.core.store.Commit;
import dev.mortise.core.store.OlderRuns;
import dev.mortise.core.threads.EngineThreads;
import dev.mortise.core.threads.PeriodicTask;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The list of periodic tasks, which is the same on one server and on each node of a cluster. New background work goes here. */
public final class Maintenance {
    /** It also bounds how late a server notices that the clock was set, or that another node has opened a wait. */
    private static final Duration SECOND = Duration.ofSeconds(1);

    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(5);

    private static final Duration BETWEEN_BATCHES = Duration.ofMillis(50);

    private final Recovery recovery;
    private final InstantSource clock;
    private final PeriodicTask expiry;
    private final List<PeriodicTask> tasks;

    public Maintenance(
            Recovery recovery,
            WaitResolver waits,
            OutageSleepers sleepers,
            SessionQueue sessions,
            RemoteRunWatcher remoteRuns,
            Retention retention,
            ReceiptErasure receipts,
            OlderRuns olderRuns,
            UserErasure users,
            EngineThreads threads,
            InstantSource clock) {
        this.recovery = recovery;
        this.clock = clock;
        expiry = new PeriodicTask(
                "close expired waits",
                threads,
                () -> waits.closeExpired().map(this::pauseUntil).orElse(SECOND));
        tasks = new CopyOnWriteArrayList<>(List.of(
                PeriodicTask.every(SECOND, "check the store", threads, recovery::recoverIfNeeded),
                expiry,
                PeriodicTask.every(SECOND, "wake runs after outages", threads, sleepers::wakeSome),
                PeriodicTask.every(SECOND.multipliedBy(5), "repair sessions and signals", threads, recovery::repair),
                PeriodicTask.every(SECOND, "count queued runs", threads, sessions::recount),
                PeriodicTask.every(SECOND, "watch other nodes", threads, remoteRuns::poll),
                new PeriodicTask("erase old runs", threads, retention::eraseSome),
                new PeriodicTask("erase receipts", threads, receipts::eraseSome),
                PeriodicTask.every(SECOND.multipliedBy(5), "finish erasing users", threads, users::finishOverdue),
                new PeriodicTask(
                        "index older runs",
                        threads,
                        () -> olderRuns.indexSome() ? BETWEEN_BATCHES : Duration.ofDays(1))));
    }

    /** Goes on with what an earlier server left, and returns when that is under way. */
    public void recover() {
        recovery.recover();
    }

    /** @param more the tasks of the dispatcher, and of the parts that are built on the engine */
    public void start(List<PeriodicTask> more) {
        tasks.addAll(more);
        tasks.forEach(task -> task.runWithin(Duration.ZERO));
    }

    /** For whoever moves the clock by hand, and wants what is then due done before this returns. */
    public void runAllNow() {
        tasks.forEach(PeriodicTask::runNow);
    }

    public void committed(Commit commit) {
        commit.openedWaits().forEach(wait -> wait.dueAt().map(this::pauseUntil).ifPresent(expiry::runWithin));
    }

    private Duration pauseUntil(Instant time) {
        return Collections.max(List.of(
                SHORTEST_PAUSE, Collections.min(List.of(Duration.between(clock.instant(), time), SECOND))));
    }
}
