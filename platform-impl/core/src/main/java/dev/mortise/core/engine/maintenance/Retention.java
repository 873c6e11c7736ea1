package dev.mortise.core.engine.maintenance;

import dev.mortise.api.Settings;
import dev.mortise.core.store.jdbc.table.TableEraser;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Erases the runs that ended longer ago than {@code mortise.store.retention}. */
public final class Retention {
    private static final Duration PERIOD = Duration.ofMinutes(1);
    private static final int ERASED_A_COMMIT = 200;

    private final TableEraser eraser;
    private final Optional<Duration> age;
    private Instant nextErasure = Instant.MIN;

    public Retention(TableEraser eraser, Settings settings) {
        this.eraser = eraser;
        this.age = settings.duration("mortise.store.retention");
    }

    /** @return whether there is more to erase at once */
    public boolean attend(Instant now) {
        if (age.isEmpty() || now.isBefore(nextErasure)) {
            return false;
        }
        boolean more = eraser.endedBefore(now.minus(age.get()), ERASED_A_COMMIT) == ERASED_A_COMMIT;
        nextErasure = more ? now : now.plus(PERIOD);
        return more;
    }
}
