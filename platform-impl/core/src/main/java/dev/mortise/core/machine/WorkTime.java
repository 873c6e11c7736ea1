package dev.mortise.core.machine;

import java.time.Duration;
import java.time.Instant;

/** A clock that runs only while there is work. */
record WorkTime(Duration total, Instant asOf) {
    WorkTime until(Instant time, boolean working) {
        return time.isAfter(asOf)
                ? new WorkTime(working ? total.plus(Duration.between(asOf, time)) : total, time)
                : this;
    }
}
