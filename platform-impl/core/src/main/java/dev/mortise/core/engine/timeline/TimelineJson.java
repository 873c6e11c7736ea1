package dev.mortise.core.engine.timeline;

import dev.mortise.api.Usage;
import dev.mortise.api.User;
import dev.mortise.core.engine.events.RunJson;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.json.MessageJson;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.Sizes;
import dev.mortise.core.service.data.Page;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Steps as one reader is served them at one moment.
 *
 * @param failed the step in which the run has failed
 */
record TimelineJson(RunState run, @Nullable TimelineStep failed, User reader, Instant now) {
    private static final long PAGE_BYTES = 8 << 20;

    /** The steps that one fact has changed stay together, since its number is the cursor. */
    Page<JsonObject> page(List<TimelineStep> steps) {
        List<JsonObject> page = new ArrayList<>();
        long bytes = 0;
        long last = 0;
        for (TimelineStep step : steps.stream()
                .sorted(Comparator.comparingLong(each -> each.changedAt))
                .toList()) {
            if (bytes > PAGE_BYTES && step.changedAt > last) {
                return new Page<>(page, Optional.of(Long.toString(last)));
            }
            JsonObject json = of(step);
            page.add(json);
            bytes += Sizes.of(json);
            last = step.changedAt;
        }
        return new Page<>(page, Optional.empty());
    }

    private JsonObject of(TimelineStep step) {
        List<WorkPeriod> periods = step.periods();
        Duration worked = periods.stream().map(period -> period.length(now)).reduce(Duration.ZERO, Duration::plus);
        JsonObjectBuilder json = Jsons.object()
                .add("id", step.id)
                .add("parent", step.parent == null ? JsonValue.NULL : Jsons.text(step.parent.id))
                .add("order", step.order)
                .add("kind", RunJson.word(step.kind))
                .add("agent", step.agent)
                .add("status", RunJson.word(step.status(run.ending().isPresent(), failed)))
                .add("millis", worked.toMillis())
                .add("periods", Jsons.array(periods.stream().map(TimelineJson::of)));
        step.details.forEach(json::add);
        Usage usage = step.totalUsage();
        if (!usage.equals(Usage.NONE)) {
            json.add("usage", MessageJson.of(usage));
        }
        Instant endedAt = run.endedAt().orElse(null);
        addIfAny(
                json,
                "waits",
                step.waits.stream()
                        .map(wait -> wait.toJson(reader, endedAt, now))
                        .toList());
        addIfAny(json, "history", step.history);
        addIfAny(json, "notes", step.notes);
        addIfAny(json, "changes", step.changes);
        return json.build();
    }

    private static JsonObject of(WorkPeriod period) {
        JsonObjectBuilder json = Jsons.object().add("from", period.from().toString());
        return (period.to() == null ? json : json.add("to", period.to().toString())).build();
    }

    private static void addIfAny(JsonObjectBuilder json, String name, List<? extends JsonValue> items) {
        if (!items.isEmpty()) {
            json.add(name, Jsons.array(items.stream()));
        }
    }
}
