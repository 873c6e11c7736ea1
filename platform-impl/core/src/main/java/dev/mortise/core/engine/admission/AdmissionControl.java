package dev.mortise.core.engine.admission;

import dev.mortise.api.Failure;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.RunHeader;
import dev.mortise.core.store.StoreHealth;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Whether the engine takes on work, and if not, why. */
public final class AdmissionControl {
    private final Supplier<Catalog> catalog;
    private final StoreHealth store;
    private volatile boolean started;
    private volatile boolean closed;

    public AdmissionControl(Supplier<Catalog> catalog, StoreHealth store) {
        this.catalog = catalog;
        this.store = store;
    }

    public void open() {
        started = true;
    }

    /** From now on no run starts and no attempt is claimed. */
    public void close() {
        closed = true;
    }

    public boolean isClosed() {
        return closed;
    }

    /** While this holds, the run's attempts are claimed but wait. */
    public boolean isSuspended(RunHeader run) {
        Catalog now = catalog.get();
        return now.suspension().isPresent() || now.awaitsAny(run.originIds());
    }

    /** The module versions that a run needs, and that are not loaded here. */
    public List<String> missingModules(RunState state) {
        Catalog now = catalog.get();
        return state.ending().isPresent()
                ? List.of()
                : state.run().originIds().stream().filter(id -> !now.serves(id)).toList();
    }

    public Optional<String> problem() {
        if (closed || !started) {
            return Optional.of(closed ? "The server is stopping." : "The server is starting.");
        }
        return store.problem().or(() -> catalog.get().suspension());
    }

    public void requireOpen() {
        problem().ifPresent(problem -> {
            throw Failure.retryable(Failure.UNAVAILABLE, problem);
        });
    }
}
