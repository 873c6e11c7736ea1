package dev.mortise.core.engine.timeline;

import dev.mortise.api.User;
import dev.mortise.api.Wait;
import dev.mortise.core.engine.events.RunJson;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.OpenWait;
import dev.mortise.core.machine.fact.Fact;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A wait, and how it has closed. */
record TimelineWait(
        OpenWait opened,
        Fact.@Nullable WaitClosed closed,
        @Nullable Instant closedAt) {
    boolean isOpen() {
        return closedAt == null;
    }

    boolean isDenial() {
        return closed != null
                && opened.kind().equals(Wait.APPROVAL)
                && !closed.answer().equals(JsonValue.TRUE);
    }

    /** @param runEndedAt when the run ended, which leaves an open wait without an answer */
    JsonObject toJson(User reader, @Nullable Instant runEndedAt, Instant now) {
        Instant end = isOpen() ? runEndedAt : closedAt;
        JsonObjectBuilder json = Jsons.PROVIDER
                .createObjectBuilder(RunJson.of(opened))
                .add("status", status(end))
                .add("openedAt", opened.openedAt().toString())
                .add(
                        "millis",
                        new WorkPeriod(opened.openedAt(), end).length(now).toMillis())
                .add("mayAnswer", end == null && opened.isFor(reader));
        if (closed != null && !closed.raw()) {
            json.add("answer", closed.answer());
        }
        if (closed != null && closed.by() != null) {
            json.add("by", closed.by());
        }
        if (closed != null && closed.reason() != null) {
            json.add("reason", closed.reason());
        }
        if (opened.reminders() > 0) {
            json.add("reminders", opened.reminders());
        }
        return (opened.escalated() ? json.add("escalated", true) : json).build();
    }

    private String status(@Nullable Instant end) {
        if (closed == null) {
            return end == null ? "open" : "unanswered";
        }
        return closed.by() == null ? "expired" : "answered";
    }
}
