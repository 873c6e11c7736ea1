package dev.mortise.core.dispatch.workflow;

import static java.util.Objects.requireNonNull;

import dev.mortise.api.Settings;
import dev.mortise.core.engine.Duties;
import dev.mortise.core.engine.RemoteRunWatcher;
import dev.mortise.core.engine.Scheduler;
import dev.mortise.core.engine.Workings;
import dev.mortise.spi.DistributedScheduler;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The duties of a node among others. Runs and their timers are the distributed scheduler's, which it keeps informed. */
public final class WorkflowDispatcher implements Duties {
    private static final Logger LOG = Logger.getLogger(WorkflowDispatcher.class.getName());
    private static final Duration PERIOD = Duration.ofSeconds(1);
    private static final int WAKE_UPS_A_ROUND = 256;

    private final Workings engine;
    private final Cluster cluster;
    private final Settings settings;
    private final WorkflowNode activities;
    private final RemoteRunWatcher neighbours;
    private final AtomicBoolean checking = new AtomicBoolean();
    private volatile @Nullable DistributedScheduler scheduler;
    private volatile Optional<String> problem = Optional.of("The scheduler has not been reached yet.");
    private volatile int backlog;

    public WorkflowDispatcher(Workings engine, Scheduler threads, Cluster cluster, Settings settings) {
        this.engine = engine;
        this.cluster = cluster;
        this.settings = settings;
        activities = new WorkflowNode(engine, threads, cluster);
        neighbours = new RemoteRunWatcher(engine);
        engine.driver().onCommit(commit -> {
            if (commit.wakes()) {
                engine.chores().later(() -> wake(commit.after().run().id()));
            }
        });
    }

    @Override
    public void recover() {
        DistributedScheduler found = cluster.scheduler();
        engine.store().wakeUps().handOver(cluster.schedulerName());
        neighbours.start();
        found.start(settings, activities);
        scheduler = found;
    }

    @Override
    public synchronized Optional<Duration> attend() {
        if (checking.compareAndSet(false, true)) {
            engine.chores().later(this::checkScheduler);
        }
        if (engine.store().database().problem().isPresent()) {
            engine.store().database().probe();
            engine.driver().resolveDoubts();
        }
        neighbours.attend();
        engine.answers().matchAll();
        backlog = engine.store().wakeUps().backlog();
        return Optional.of(engine.retention().attend(engine.clock().instant()) ? Duration.ZERO : PERIOD);
    }

    @Override
    public int backlog() {
        return backlog;
    }

    @Override
    public Optional<String> problem() {
        return problem;
    }

    @Override
    public void drain() {
        Optional.ofNullable(scheduler).ifPresent(DistributedScheduler::drain);
    }

    @Override
    public void stop(boolean clean) {
        activities.abandon();
        neighbours.stop();
        Optional.ofNullable(scheduler).ifPresent(DistributedScheduler::stop);
    }

    /** Apart from the other duties, since a scheduler that is down may be slow to say so. */
    private void checkScheduler() {
        try {
            Optional<String> now = requireNonNull(scheduler).problem();
            if (now.isPresent() && !now.equals(problem)) {
                LOG.warning(now.get());
            } else if (now.isEmpty() && problem.isPresent()) {
                LOG.info(() -> "The scheduler '" + cluster.schedulerName() + "' is in reach.");
            }
            problem = now;
            if (now.isEmpty()) {
                engine.chores()
                        .each(engine.store().wakeUps().overdue(engine.clock().instant(), WAKE_UPS_A_ROUND), this::wake);
            }
        } finally {
            checking.set(false);
        }
    }

    private void wake(String runId) {
        try {
            if (problem.isEmpty()) {
                requireNonNull(scheduler).wake(runId);
            }
        } catch (RuntimeException e) {
            LOG.log(Level.FINE, e, () -> "The workflow of run " + runId + " was not woken, and will be tried again");
        }
    }
}
