package dev.mortise.core.engine.maintenance;

import dev.mortise.api.Settings;
import dev.mortise.core.store.Eraser;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;

/** Erases the runs that ended longer ago than {@code mortise.store.retention}. */
public final class Retention {
    private static final Duration PERIOD = Duration.ofMinutes(1);
    private static final int ERASED_PER_COMMIT = 200;

    private final Eraser eraser;
    private final Optional<Duration> age;
    private final InstantSource clock;

    public Retention(Eraser eraser, Settings settings, InstantSource clock) {
        this.eraser = eraser;
        this.age = settings.duration("mortise.store.retention");
        this.clock = clock;
    }

    /** Erases the oldest of them, and says how long to pause before the next. */
    Duration eraseSome() {
        boolean more = age.isPresent()
                && eraser.runsEndedBefore(clock.instant().minus(age.get()), ERASED_PER_COMMIT) == ERASED_PER_COMMIT;
        return more ? Duration.ZERO : PERIOD;
    }
}
