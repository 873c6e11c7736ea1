package dev.mortise.core.service;

import dev.mortise.api.Failure;
import dev.mortise.api.User;
import dev.mortise.core.engine.events.RunJson;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.Identifiers;
import dev.mortise.core.service.data.Delivery;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.store.DeliveryStore;
import jakarta.json.JsonObject;
import java.time.InstantSource;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists the deliveries of events, and sends them again. Receivers are the whole server's, so this is not for the admins of one tenant. */
public final class Deliveries {
    private final DeliveryStore store;
    private final InstantSource clock;

    Deliveries(User user, DeliveryStore store, InstantSource clock) {
        Access.requireOperator(user);
        this.store = store;
        this.clock = clock;
    }

    public Page<JsonObject> list(@Nullable String receiver, Delivery.@Nullable Status status, Page.Request page) {
        return store.list(checked(receiver), status, page).map(Deliveries::served);
    }

    public void sendAgain(String id) {
        if (!id.matches("\\d{1,18}") || !store.sendAgain(Long.parseLong(id), clock.instant())) {
            throw Failure.permanent(Failure.NOT_FOUND, "There is no such delivery.");
        }
    }

    /** @return how many there were */
    public int sendFailedAgain(@Nullable String receiver) {
        return store.sendFailedAgain(checked(receiver), clock.instant());
    }

    private static @Nullable String checked(@Nullable String receiver) {
        return receiver == null ? null : Identifiers.check("A filter", receiver);
    }

    private static JsonObject served(Delivery delivery) {
        return Jsons.object()
                .add("id", String.valueOf(delivery.id()))
                .add("receiver", delivery.receiver())
                .add("runId", delivery.runId())
                .add("seq", delivery.seq())
                .add("type", delivery.type())
                .add("status", delivery.status().name().toLowerCase(Locale.ROOT))
                .add("tries", delivery.tries())
                .add("since", delivery.since().toString())
                .add("nextTry", RunJson.textOrNull(Optional.ofNullable(delivery.dueAt())))
                .add("error", RunJson.textOrNull(Optional.ofNullable(delivery.error())))
                .build();
    }
}
