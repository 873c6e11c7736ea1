package dev.mortise.core.service.triggers;

import static java.util.Objects.requireNonNull;

import dev.mortise.api.Failure;
import dev.mortise.api.IncomingMessage;
import dev.mortise.api.Trigger;
import dev.mortise.core.catalog.Boundary;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.catalog.Extension;
import dev.mortise.core.store.TriggerStore;
import dev.mortise.spi.MessageBroker;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps one subscription for each queue trigger that is installed and not paused. */
public final class QueueSubscriptions implements AutoCloseable {
    private final Supplier<Catalog> catalog;
    private final TriggerStore store;
    private final IncomingMessages messages;
    private final Map<Wanted, MessageBroker.Subscription> open = new ConcurrentHashMap<>();
    private @Nullable Catalog known;
    private List<Wanted> installed = List.of();
    private boolean closed;

    private record Wanted(String trigger, String destination, Extension<MessageBroker> broker) {}

    public QueueSubscriptions(Supplier<Catalog> catalog, TriggerStore store, IncomingMessages messages) {
        this.catalog = catalog;
        this.store = store;
        this.messages = messages;
    }

    public synchronized void update() {
        Catalog now = catalog.get();
        if (!now.equals(known)) {
            installed = now.beans(MessageBroker.class).stream()
                    .limit(1)
                    .flatMap(broker -> now.triggers().values().stream()
                            .flatMap(trigger -> trigger.trigger().source() instanceof Trigger.Queue queue
                                    ? Stream.of(new Wanted(trigger.name(), queue.destination(), broker))
                                    : Stream.empty()))
                    .toList();
            known = now;
        }
        keepOnly(
                closed
                        ? List.of()
                        : installed.stream()
                                .filter(wanted -> store.find(wanted.trigger())
                                        .filter(TriggerStore.State::paused)
                                        .isEmpty())
                                .toList());
    }

    /** Why this node takes none of the trigger's messages just now. */
    Optional<String> problemOf(String trigger) {
        return open.entrySet().stream()
                .filter(each -> each.getKey().trigger().equals(trigger))
                .flatMap(each -> each.getValue().problem().stream())
                .findFirst();
    }

    @Override
    public synchronized void close() {
        closed = true;
        keepOnly(List.of());
    }

    private void keepOnly(List<Wanted> wanted) {
        for (Wanted old : List.copyOf(open.keySet())) {
            if (!wanted.contains(old)) {
                requireNonNull(open.remove(old)).close();
            }
        }
        ClassLoader platform = Thread.currentThread().getContextClassLoader();
        wanted.stream()
                .filter(each -> !open.containsKey(each))
                .forEach(each ->
                        each.broker().origin().boundary().run(() -> open.put(each, subscribe(each, platform))));
    }

    private MessageBroker.Subscription subscribe(Wanted wanted, ClassLoader platform) {
        return wanted.broker()
                .instance()
                .subscribe(
                        wanted.destination(),
                        (id, message) ->
                                Boundary.withLoader(platform).run(() -> receive(wanted.trigger(), id, message)));
    }

    /** A message is not to blame if its trigger or its agent has just been removed. */
    private void receive(String trigger, String id, IncomingMessage message) {
        try {
            messages.ofTrusted(trigger, id, message);
        } catch (Failure failure) {
            throw failure.code().equals(Failure.NOT_FOUND)
                    ? Failure.retryable(Failure.UNAVAILABLE, failure.getMessage())
                    : failure;
        }
    }
}
