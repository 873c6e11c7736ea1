package dev.mortise.core.service;
import dev.mortise.core.engine.ChildRuns;
import java.util.function.Supplier;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.step.StepRunner;
import dev.mortise.api.Runs;
import dev.mortise.api.User;
import dev.mortise.core.store.Store;

/** Where a caller begins: each method gives one service, as one user has it. It is thread-safe. */
public final class Services {
    private final UserRuns runs;
    private final Store store;
    private final ChildRuns children;
    private final Supplier<Catalog> catalog;
    private final StepRunner steps;
    private final UserDirectory users;

    public Services(UserRuns runs, Store store, ChildRuns children, Supplier<Catalog> catalog, StepRunner steps) {
        this.runs = runs;
        this.store = store;
        this.children = children;
        this.catalog = catalog;
        this.steps = steps;
        users = new UserDirectory(store);
    }

    public UserDirectory users() {
        return users;
    }

    public Runs runs(User user) {
        return runs.as(user);
    }

    public RunQueries queries(User user) {
        return new RunQueries(user, store, runs.reader().coordinator(), users);
    }

    public Erasure erasure(User user) {
        return new Erasure(user, store, runs.reader(), children, users);
    }

    /** It holds the agents of this moment. */
    public AgentDirectory agents(User user) {
        return new AgentDirectory(user, catalog.get(), steps);
    }
}
