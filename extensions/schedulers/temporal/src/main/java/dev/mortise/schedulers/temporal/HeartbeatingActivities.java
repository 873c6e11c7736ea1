package dev.mortise.schedulers.temporal;

import dev.mortise.spi.Node;
import dev.mortise.spi.Plan;
import io.temporal.activity.Activity;
import io.temporal.failure.ApplicationFailure;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Waits for the node's work, and shows Temporal meanwhile that the node is alive. */
public record HeartbeatingActivities(Node node) implements RunActivities {
    /** After this long without a heartbeat, the workflow repeats the activity. The node's own attempt goes on. */
    static final Duration TIMEOUT = Duration.ofSeconds(5);

    @Override
    public Plan plan(String runId) {
        return await(node.plan(runId));
    }

    @Override
    public Plan perform(String runId, String step) {
        return await(node.perform(runId, step));
    }

    /** No cause is given, since only ids may enter the history. */
    private static Plan await(Future<Plan> work) {
        while (true) {
            try {
                return work.get(500, TimeUnit.MILLISECONDS);
            } catch (TimeoutException stillWorking) {
                Activity.getExecutionContext().heartbeat(null);
            } catch (ExecutionException e) {
                throw ApplicationFailure.newFailure("The node cannot do this just now", "Unavailable");
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw ApplicationFailure.newFailure("The node is stopping", "Unavailable");
            }
        }
    }
}
