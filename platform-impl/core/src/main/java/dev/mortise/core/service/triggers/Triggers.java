package dev.mortise.core.service.triggers;

import dev.mortise.api.Failure;
import dev.mortise.api.Run;
import dev.mortise.api.Settings;
import dev.mortise.api.Trigger;
import dev.mortise.api.User;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.catalog.TriggerDefinition;
import dev.mortise.core.engine.events.RunJson;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.json.MessageText;
import dev.mortise.core.machine.Tenants;
import dev.mortise.core.store.TriggerStore;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Optional;

/** The triggers that one admin may see and steer: those whose user is of their tenant. */
public record Triggers(User admin, Catalog catalog, Settings settings, Schedules schedules, QueueSubscriptions queues) {
    /** In alphabetical order. */
    public List<String> names() {
        return catalog.triggers().values().stream()
                .filter(this::isSeen)
                .map(TriggerDefinition::name)
                .toList();
    }

    public JsonObject describe(String name) {
        TriggerDefinition definition = require(name);
        Trigger trigger = definition.trigger();
        TriggerStore.State state = schedules.stateOf(definition);
        JsonObjectBuilder json = Jsons.object()
                .add("name", name)
                .add("agent", definition.agent())
                .add("user", trigger.user().name())
                .add("paused", state.paused())
                .add(
                        "next",
                        trigger.isSchedule() && !state.paused()
                                ? Jsons.text(state.next().toString())
                                : JsonValue.NULL)
                .add(
                        "lastRun",
                        schedules
                                .lastRunOf(definition)
                                .filter(run -> Tenants.reaches(admin, run.tenant()))
                                .map(Triggers::briefly)
                                .orElse(JsonValue.NULL));
        trigger.user().tenant().ifPresent(tenant -> json.add("tenant", tenant));
        Optional<String> problem = Optional.empty();
        if (trigger.source() instanceof Trigger.Cron cron) {
            json.add("kind", "schedule")
                    .add("cron", cron.expression())
                    .add("zone", cron.zone().getId());
        } else if (trigger.source() instanceof Trigger.Interval interval) {
            json.add("kind", "schedule").add("every", interval.period().toString());
        } else if (trigger.source() instanceof Trigger.Webhook hook) {
            json.add("kind", "webhook");
            problem = new WebhookSignature(hook, settings).problem();
        } else if (trigger.source() instanceof Trigger.Queue queue) {
            json.add("kind", "queue").add("queue", queue.destination());
            problem = queues.problemOf(name);
        }
        problem.ifPresent(text -> json.add("problem", text));
        return json.build();
    }

    public JsonObject setPaused(String name, boolean paused) {
        schedules.setPaused(require(name), paused);
        return describe(name);
    }

    public Run runNow(String name, Optional<String> idempotencyKey) {
        TriggerDefinition trigger = require(name);
        if (trigger.schedule().isEmpty()) {
            throw Failure.permanent(
                    Failure.CONFLICT,
                    "Only a schedule can be run by hand, since the other triggers take their input from a message.");
        }
        return schedules.fireNow(trigger, idempotencyKey);
    }

    private boolean isSeen(TriggerDefinition trigger) {
        return Tenants.reaches(admin, trigger.trigger().user().tenant());
    }

    private TriggerDefinition require(String name) {
        return Optional.ofNullable(catalog.triggers().get(name))
                .filter(this::isSeen)
                .orElseThrow(() -> Failure.permanent(
                        Failure.NOT_FOUND, "There is no trigger '" + MessageText.excerpt(name, 64) + "'."));
    }

    private static JsonValue briefly(Run run) {
        return Jsons.object()
                .add("id", run.id())
                .add("status", RunJson.word(run.status()))
                .add("createdAt", run.createdAt().toString())
                .build();
    }
}
