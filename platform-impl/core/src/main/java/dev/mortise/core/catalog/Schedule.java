package dev.mortise.core.catalog;

import dev.mortise.api.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** The times at which a trigger is due. */
public interface Schedule {
    /** @throws IllegalArgumentException if a cron expression is wrong, or names no time that will ever come */
    static Optional<Schedule> of(Trigger trigger) {
        if (trigger.source() instanceof Trigger.Cron cron) {
            return Optional.of(new CronSchedule(cron));
        }
        return trigger.source() instanceof Trigger.Interval interval
                ? Optional.of(new Beat(interval.period().truncatedTo(ChronoUnit.MILLIS)))
                : Optional.empty();
    }

    /** The same for two schedules if their times are. */
    String rule();

    /**
     * The first time after this one.
     *
     * @param beat any time that an interval is counted from
     */
    Instant after(Instant time, Instant beat);

    /** The last time up to {@code now}, given one that is no later. It takes few steps however long ago that one was. */
    default Instant latest(Instant known, Instant now) {
        Instant latest = known;
        for (Duration back = Duration.ofSeconds(1); now.minus(back).isAfter(known); back = back.multipliedBy(2)) {
            Instant found = after(now.minus(back), known);
            if (!found.isAfter(now)) {
                latest = found;
                break;
            }
        }
        for (Instant next = after(latest, known); !next.isAfter(now); next = after(next, known)) {
            latest = next;
        }
        return latest;
    }

    /** An interval. */
    record Beat(Duration period) implements Schedule {
        public Beat {
            if (period.toDays() > 3_660) {
                throw new IllegalArgumentException("its period must be ten years at most");
            }
        }

        @Override
        public String rule() {
            return "every " + period;
        }

        @Override
        public Instant after(Instant time, Instant beat) {
            return beat.plus(period.multipliedBy(
                    Math.floorDiv(Duration.between(beat, time).toMillis(), period.toMillis()) + 1));
        }
    }
}
