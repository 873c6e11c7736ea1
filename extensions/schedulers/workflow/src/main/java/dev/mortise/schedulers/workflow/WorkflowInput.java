package dev.mortise.schedulers.workflow;

import dev.mortise.api.Settings;

/**
 * A workflow's input. Histories record its components' names.
 *
 * @param history how many actions it takes before it continues as new; it is here so that a replay sees the same
 */
public record WorkflowInput(String runId, int history) {
    public static int historyIn(Settings scheduler) {
        return scheduler.integer("history", 10).orElse(500);
    }
}
