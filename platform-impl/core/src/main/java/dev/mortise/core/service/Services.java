package dev.mortise.core.service;

import dev.mortise.api.Runs;
import dev.mortise.api.Settings;
import dev.mortise.api.User;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.engine.RunCoordinator;
import dev.mortise.core.engine.followup.ChildRuns;
import dev.mortise.core.engine.timeline.Timelines;
import dev.mortise.core.service.data.AgentSummary;
import dev.mortise.core.step.StepRunner;
import dev.mortise.core.store.Store;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Supplier;

/** Where a caller begins: each method gives one service, as one user has it. It is thread-safe. */
public final class Services {
    private final UserRuns runs;
    private final Store store;
    private final RunCoordinator coordinator;
    private final ChildRuns children;
    private final Supplier<Catalog> catalog;
    private final StepRunner steps;
    private final Settings settings;
    private final UserDirectory users;
    private final Timelines timelines;
    private final InstantSource clock;

    public Services(
            UserRuns runs,
            Store store,
            RunCoordinator coordinator,
            ChildRuns children,
            Supplier<Catalog> catalog,
            StepRunner steps,
            Settings settings,
            InstantSource clock) {
        this.settings = settings;
        this.clock = clock;
        this.runs = runs;
        this.store = store;
        this.coordinator = coordinator;
        this.children = children;
        this.catalog = catalog;
        this.steps = steps;
        users = new UserDirectory(store);
        timelines = new Timelines(runs.reader().repository());
    }

    public UserDirectory users() {
        return users;
    }

    public Runs runs(User user) {
        return runs.as(user);
    }

    public RunQueries queries(User user) {
        return new RunQueries(user, store, coordinator, users);
    }

    public RunSteps steps(User user) {
        return new RunSteps(user, runs.reader(), timelines, store.sessions(), clock);
    }

    public Statistics statistics(User user) {
        return new Statistics(user, store.statistics(), clock);
    }

    public Sessions sessions(User user) {
        return new Sessions(user, store, children, users);
    }

    public Erasure erasure(User user) {
        return new Erasure(user, store, runs.reader(), children, users);
    }

    /** It holds the agents of this moment. */
    public AgentDirectory agents(User user) {
        return new AgentDirectory(user, catalog.get(), steps);
    }

    /** What anybody may know without signing in: an agent that {@code mortise.http.public-cards} lists. */
    public Optional<AgentSummary> publicAgent(String name) {
        Catalog now = catalog.get();
        return settings.list("mortise.http.public-cards").contains(name)
                ? Optional.of(AgentDirectory.summaryOf(now.agent(name), now))
                : Optional.empty();
    }
}
