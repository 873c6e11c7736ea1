package dev.mortise.abilities.limit;

import dev.mortise.abilities.common.Texts;
import dev.mortise.api.Failure;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** So many calls in a window, which opens with the first of them. */
record CallQuota(int calls, Duration window) {
    /**
     * The tally after one more call.
     *
     * @throws Failure if none is left
     */
    JsonValue take(Optional<JsonValue> tally, Instant now) {
        Optional<JsonObject> open = tally.map(JsonValue::asJsonObject)
                .filter(known -> now.isBefore(openedAt(known).plus(window)));
        Instant opened = open.map(CallQuota::openedAt).orElse(now);
        int used = open.map(known -> known.getInt("calls")).orElse(0);
        if (used >= calls) {
            Instant closes = opened.plus(window).plusSeconds(1).truncatedTo(ChronoUnit.SECONDS);
            throw Failure.permanent(
                    "user_limit",
                    "You have had your " + calls + " model calls in " + window + " from this agent. Try again at "
                            + closes + ".");
        }
        return Texts.JSON
                .createObjectBuilder()
                .add("openedAt", opened.toString())
                .add("calls", used + 1)
                .build();
    }

    private static Instant openedAt(JsonObject tally) {
        return Instant.parse(tally.getString("openedAt"));
    }
}
