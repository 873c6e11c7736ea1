package dev.mortise.core.step;

import dev.mortise.api.Message;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.CallerOverrides;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Map;

/** What a step can learn of its run, and tell those who follow it. */
public interface RunAccess {

    /** The run as this server last saw it. */
    RunState state();

    /** What the session's earlier runs said. */
    List<Message> sessionHistory();

    /** What callers of the session's earlier runs set in state, and no step used. */
    Map<String, JsonValue> unusedCallerState();

    /** Where members keep what their input hooks made of others' messages, for as long as the run is in memory. */
    Map<String, Message> reviewedMessages();

    /** What the caller gave besides the input. */
    CallerOverrides overrides();

    /** Whether anyone follows the run live. */
    boolean isFollowed();

    /** Passes an event to those who follow the run live, without blocking. */
    void broadcast(String type, JsonObject data);
}
