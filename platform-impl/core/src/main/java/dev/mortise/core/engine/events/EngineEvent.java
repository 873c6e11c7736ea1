package dev.mortise.core.engine.events;

import dev.mortise.api.RunEvent;
import jakarta.json.JsonObject;
import java.time.Instant;

/** @param seq 0 for an event that is only live */
public record EngineEvent(String runId, long seq, String type, Instant time, JsonObject data) implements RunEvent {}
