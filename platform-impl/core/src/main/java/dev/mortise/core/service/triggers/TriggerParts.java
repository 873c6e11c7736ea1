package dev.mortise.core.service.triggers;

import dev.mortise.api.Settings;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.store.Store;
import java.time.InstantSource;
import java.util.function.Supplier;

/** What starts the runs of triggers on one server. */
public record TriggerParts(Schedules schedules, IncomingMessages messages, QueueSubscriptions queues) {
    public static TriggerParts of(
            Supplier<Catalog> catalog, Settings settings, Store store, TriggeredRuns runs, InstantSource clock) {
        var messages = new IncomingMessages(catalog, settings, store.triggers(), runs);
        return new TriggerParts(
                new Schedules(catalog, store, runs, clock),
                messages,
                new QueueSubscriptions(catalog, store.triggers(), messages));
    }
}
