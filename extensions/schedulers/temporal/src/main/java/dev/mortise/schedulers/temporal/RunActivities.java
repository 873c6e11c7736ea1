package dev.mortise.schedulers.temporal;

import dev.mortise.spi.Plan;
import io.temporal.activity.ActivityInterface;

/** The activities, as Temporal knows them. Histories record the methods' names. */
@ActivityInterface
public interface RunActivities {
    Plan plan(String runId);

    Plan perform(String runId, String step);
}
