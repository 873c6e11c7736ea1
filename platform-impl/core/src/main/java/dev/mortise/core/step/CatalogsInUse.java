package dev.mortise.core.step;

import dev.mortise.core.catalog.Catalog;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives one attempt the current catalog, and remembers each that it gave, whose modules must outlast the attempt. */
final class CatalogsInUse implements Supplier<Catalog> {
    private static final Duration PATIENCE = Duration.ofMillis(100);

    private final Supplier<Catalog> current;
    private final Set<Catalog> seen = new CopyOnWriteArraySet<>();

    private volatile @Nullable Catalog last;

    CatalogsInUse(Supplier<Catalog> current) {
        this.current = current;
    }

    /** A suspended catalog may lack a global hook, so the attempt goes on with the one before, or waits if it had none. */
    @Override
    public Catalog get() {
        Catalog catalog = current.get();
        while (catalog.suspension().isPresent()) {
            if (last != null) {
                return last;
            }
            LockSupport.parkNanos(PATIENCE.toNanos());
            if (Thread.interrupted()) {
                throw new CancellationException("The attempt was given up");
            }
            catalog = current.get();
        }
        seen.add(catalog);
        last = catalog;
        return catalog;
    }

    Stream<Catalog> all() {
        return seen.stream();
    }
}
