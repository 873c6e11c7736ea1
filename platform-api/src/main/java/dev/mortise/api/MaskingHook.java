package dev.mortise.api;

import jakarta.json.JsonObject;

/**
 * A hook that keeps data from models and callers. It follows the work: besides the agent that lists it, it applies to that
 * agent's delegates, at any depth.
 */
public interface MaskingHook extends Hook {
    /**
     * Puts real values in place of masked ones, just before a tool runs. Only the tool sees what this returns: the journal, the events,
     * the spans, the approver and the model all keep the call as it was.
     *
     * @throws Failure to keep the tool from running, and tell the model why
     */
    default JsonObject reveal(ToolCall call, StepContext context) {
        return call.arguments();
    }
}
