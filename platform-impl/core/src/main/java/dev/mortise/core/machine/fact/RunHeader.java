package dev.mortise.core.machine.fact;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.Trigger;
import dev.mortise.api.User;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Who and what a run is.
 *
 * @param pins the module versions that it runs on, the agent's own first
 * @param retries how often it went on after it had failed
 * @param parent the id of the run that it is a part of
 * @param besideWaits whether it may join its session while earlier runs there only wait
 */
public record RunHeader(
        String id,
        String agent,
        boolean network,
        String sessionId,
        User user,
        List<Pin> pins,
        @Nullable Trace trace,
        int retries,
        @Nullable String parent,
        Map<String, String> metadata,
        boolean besideWaits,
        Trigger.@Nullable Firing trigger) {
    /** Format 1 stored no metadata. */
    public RunHeader {
        metadata = requireNonNullElse(metadata, Map.of());
    }

    /** One version of a module. */
    public record Pin(String id, String name, String version) {}

    /** Where its spans go; the parent is absent if the run is the root of its trace. */
    public record Trace(String id, @Nullable String parentSpanId, boolean sampled) {}

    public List<String> originIds() {
        return pins.size() == 1
                ? List.of(pins.get(0).id())
                : pins.stream().map(Pin::id).toList();
    }

    public RunHeader retried(User owner) {
        return new RunHeader(
                id, agent, network, sessionId, owner, pins, trace, retries + 1, parent, metadata, besideWaits, trigger);
    }
}
