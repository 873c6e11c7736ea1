package dev.mortise.core.machine.fact;

import dev.mortise.api.Run;
import jakarta.json.JsonValue;
import java.util.Optional;

/** How a run, or a frame in it, ended. */
public record Ending(Run.Status status, Optional<JsonValue> output, Optional<Run.Problem> error) {
    /** An absent output is stored as null, and must come back absent. */
    public Ending {
        output = output.filter(value -> value.getValueType() != JsonValue.ValueType.NULL);
    }

    /** Why it did not complete. */
    public record Reason(String code, String message) implements Run.Problem {}

    public static Ending completed(JsonValue output) {
        return new Ending(Run.Status.COMPLETED, Optional.of(output), Optional.empty());
    }

    public static Ending failed(String code, String message) {
        return without(Run.Status.FAILED, code, message);
    }

    public static Ending cancelled(String by) {
        return without(Run.Status.CANCELLED, "cancelled", "Cancelled by " + by + ".");
    }

    public static Ending cancelledBecause(String reason) {
        return without(Run.Status.CANCELLED, "cancelled", "Cancelled because " + reason + ".");
    }

    public static Ending limitReached(String limit, String message) {
        return without(Run.Status.LIMIT_REACHED, limit, message);
    }

    private static Ending without(Run.Status status, String code, String message) {
        return new Ending(status, Optional.empty(), Optional.of(new Reason(code, message)));
    }
}
