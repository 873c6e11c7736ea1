package dev.mortise.core;

import dev.mortise.api.Failure;
import dev.mortise.api.RunEvent;
import dev.mortise.api.Runs;
import dev.mortise.api.Settings;
import dev.mortise.api.User;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.dispatch.workflow.Cluster;
import dev.mortise.core.dispatch.workflow.WorkflowDispatcher;
import dev.mortise.core.engine.AdmissionControl;
import dev.mortise.core.engine.Agenda;
import dev.mortise.core.engine.BackgroundTasks;
import dev.mortise.core.engine.ChildRuns;
import dev.mortise.core.engine.Duties;
import dev.mortise.core.engine.RunCoordinator;
import dev.mortise.core.engine.RunLoader;
import dev.mortise.core.engine.Scheduler;
import dev.mortise.core.engine.SessionQueue;
import dev.mortise.core.engine.WaitResolver;
import dev.mortise.core.engine.Workings;
import dev.mortise.core.engine.events.EngineGauges;
import dev.mortise.core.engine.events.ObserverNotifier;
import dev.mortise.core.engine.events.RunObserver;
import dev.mortise.core.engine.events.RunSubscriptions;
import dev.mortise.core.engine.maintenance.Maintenance;
import dev.mortise.core.engine.maintenance.Retention;
import dev.mortise.core.policy.GuardStatus;
import dev.mortise.core.service.RunQueries;
import dev.mortise.core.service.RunStarter;
import dev.mortise.core.service.UserDirectory;
import dev.mortise.core.service.UserRuns;
import dev.mortise.core.step.AgentDescription;
import dev.mortise.core.step.StepRunner;
import dev.mortise.core.store.jdbc.sql.Database;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The run engine, put together. Start it once the catalog holds the modules that are present. */
public final class Engine {
    /** The configuration keys that the engine and its embedded scheduler read, other than models' and policies'. */
    public static final Set<String> KEYS = Set.of(
            "mortise.default-model",
            "mortise.store.retention",
            "mortise.threads",
            "mortise.shutdown-grace",
            "mortise.limits.rounds",
            "mortise.limits.turns",
            "mortise.limits.delegation-depth",
            "mortise.limits.calls-per-round",
            "mortise.limits.tool-result",
            "mortise.limits.caller-tool",
            "mortise.limits.backlog");

    /** The name of the scheduler that needs no other program. */
    public static final String EMBEDDED = "embedded";

    private static final User SYSTEM = User.of("system", User.ADMIN);

    private final RunSubscriptions audience = new RunSubscriptions();
    private final Scheduler scheduler;
    private final AdmissionControl gate;
    private final StepRunner steps;
    private final RunCoordinator driver;
    private final RunStarter intake;
    private final Duties duties;
    private final UserRuns.Parts parts;
    private final Duration grace;
    private final int largestBacklog;

    /**
     * @param cluster present if, and only if, the database is shared
     * @throws IllegalArgumentException that names a setting whose value is wrong
     */
    public Engine(
            Database database,
            Supplier<Catalog> catalog,
            Settings settings,
            Scheduler scheduler,
            Optional<Cluster> cluster,
            RunObserver observer,
            InstantSource clock) {
        this.scheduler = scheduler;
        grace = settings.duration("mortise.shutdown-grace").orElse(Duration.ofSeconds(20));
        largestBacklog = settings.integer("mortise.limits.backlog", 1).orElse(50_000);
        RunLoader store = RunLoader.of(database);
        var chores = new BackgroundTasks(scheduler.executor());
        gate = new AdmissionControl(catalog, database);
        steps = new StepRunner(catalog, settings, observer, scheduler.executor(), clock);
        driver = new RunCoordinator(store, steps, scheduler, audience, gate, clock);
        var reporter = new ObserverNotifier(store, observer, chores);
        driver.onCommit(reporter::committed);
        var turns = new SessionQueue(store, driver, chores);
        intake = new RunStarter(store, driver, turns, catalog, observer, this::requireRoom);
        var answers = new WaitResolver(store, driver, steps, chores, scheduler, clock);
        var workings = new Workings(
                store,
                driver,
                turns,
                answers,
                audience,
                gate,
                chores,
                reporter,
                new Retention(store.eraser(), settings),
                clock);
        duties = cluster.<Duties>map(others -> new WorkflowDispatcher(workings, scheduler, others, settings))
                .orElseGet(() -> new Maintenance(workings));
        database.timeCommits(observer::committed);
        observer.watch(new EngineGauges(
                this::backlog,
                store.waits()::countByKind,
                () -> steps.guards().stream()
                        .collect(Collectors.toMap(
                                guard -> guard.target().toString(),
                                GuardStatus::breakerState,
                                (old, newer) -> newer))));
        parts = new UserRuns.Parts(
                store,
                driver,
                intake,
                answers,
                new ChildRuns(store, driver, chores),
                audience,
                gate,
                catalog,
                scheduler.executor());
    }

    /** Goes on with the runs that an earlier server left, and accepts new ones. */
    public void start() {
        scheduler.start(duties);
        gate.open();
    }

    /** Stops as {@link #stop(Duration)} does, with the configured grace. */
    public void stop() {
        stop(grace);
    }

    /** Accepts no more runs, lets the calls in flight finish for this long, and leaves the rest for the next start. */
    public synchronized void stop(Duration patience) {
        if (!gate.isClosed()) {
            gate.close();
            duties.drain();
            scheduler.drain(patience);
            driver.abandon();
            audience.dismiss(
                    Failure.retryable(Failure.UNAVAILABLE, "The server is stopping. The run goes on when it is back."));
            duties.stop(!patience.isZero());
            scheduler.stop();
        }
    }

    public Runs runs() {
        return new UserRuns(SYSTEM, parts);
    }

    public UserDirectory users() {
        return new UserDirectory(parts.store().users());
    }

    public RunQueries archive(User user) {
        return new RunQueries(new UserRuns(user, parts));
    }

    /** Passes on every stored event while it is wanted. The listener is called under a run's lock, so it must only queue. */
    public void listen(BooleanSupplier wanted, Consumer<RunEvent> listener) {
        audience.listen(wanted, listener);
    }

    /** Why new runs are refused, or cannot move on. */
    public Optional<String> problem() {
        return gate.problem().or(duties::problem);
    }

    public List<GuardStatus> guards() {
        return steps.guards();
    }

    /** @throws Failure if the catalog has no such agent */
    public AgentDescription outline(Catalog catalog, String agent) {
        return steps.outline(catalog, agent);
    }

    /** For whoever moves the clock by hand, and wants what is then due done at once. */
    public Agenda agenda() {
        return duties;
    }

    /** The origins that must stay loaded: for runs that are pinned to them, or for steps that are under way. */
    public Set<String> pinnedOrigins() {
        Set<String> origins = new HashSet<>(intake.pins().keySet());
        origins.addAll(steps.originsInUse());
        return origins;
    }

    public long pinnedRuns(String originId) {
        return intake.pins().getOrDefault(originId, 0L);
    }

    private int backlog() {
        return duties.backlog() + scheduler.backlog();
    }

    private void requireRoom() {
        gate.requireOpen();
        if (backlog() >= largestBacklog) {
            throw Failure.retryable(
                            Failure.OVERLOADED,
                            largestBacklog + " runs are waiting to start, which is the limit (mortise.limits.backlog).")
                    .retryAfter(Duration.ofSeconds(1));
        }
    }
}
