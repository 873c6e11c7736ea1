package dev.mortise.core.engine.events;

import dev.mortise.api.Failure;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.JournalEntry;
import dev.mortise.core.store.Commit;
import dev.mortise.core.store.RunSummary;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Those who subscribe to one run, or listen to all, from this server. They are told under a run's lock, so they must not block. */
public final class RunSubscriptions {
    private final Map<String, List<Subscriber>> subscribers = new ConcurrentHashMap<>();
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();
    private final RemoteSubscribers remote;

    public interface Subscriber {
        /** The entries of a commit, and the run after it if that has ended or waits. */
        void committed(List<JournalEntry> entries, Optional<Run> settled);

        /** A live-only event, made when the run's last fact had this sequence number. */
        default void live(RunEvent event, long afterSeq) {}

        default boolean wantsText() {
            return false;
        }

        /** No more will come. */
        void closed(Failure why);
    }

    private record Listener(BooleanSupplier wanted, Consumer<RunEvent> consumer) {}

    public RunSubscriptions(RemoteSubscribers remote) {
        this.remote = remote;
    }

    public void listen(BooleanSupplier wanted, Consumer<RunEvent> consumer) {
        listeners.add(new Listener(wanted, consumer));
    }

    /** Keeps the subscriber until the future is done, however that comes about. */
    public void subscribe(String runId, Subscriber subscriber, CompletableFuture<?> until) {
        subscribers.merge(
                runId,
                List.of(subscriber),
                (some, one) -> Stream.concat(some.stream(), one.stream()).toList());
        if (subscriber.wantsText()) {
            remote.subscribe(runId);
        }
        var unused = until.whenComplete((result, failure) -> subscribers.computeIfPresent(runId, (id, all) -> {
            List<Subscriber> rest =
                    all.stream().filter(other -> other != subscriber).toList();
            return rest.isEmpty() ? null : rest;
        }));
    }

    public Set<String> subscribedRuns() {
        return Collections.unmodifiableSet(subscribers.keySet());
    }

    public boolean wantsText(String runId) {
        return wantsTextHere(runId) || remote.anyFor(runId);
    }

    public boolean wantsTextHere(String runId) {
        return of(runId).stream().anyMatch(Subscriber::wantsText);
    }

    /** Tells the listeners, which hear of a commit once, on the node that makes it. */
    public void committed(Commit commit) {
        for (Listener listener : listeners) {
            if (listener.wanted().getAsBoolean()) {
                RunEventMapper.of(commit.after().run().id(), commit.newEntries())
                        .forEach(listener.consumer());
            }
        }
    }

    /** Tells the subscribers of entries that any node has committed. */
    public void advanced(RunState after, List<JournalEntry> entries) {
        List<Subscriber> subscribed = of(after.run().id());
        if (!subscribed.isEmpty()) {
            Optional<Run> settled = after.status().isSettled() ? Optional.of(RunSummary.of(after)) : Optional.empty();
            subscribed.forEach(subscriber -> subscriber.committed(entries, settled));
        }
    }

    public void live(RunEvent event, long afterSeq) {
        liveHere(event, afterSeq);
        remote.forward(event, afterSeq);
    }

    public void liveHere(RunEvent event, long afterSeq) {
        of(event.runId()).forEach(subscriber -> subscriber.live(event, afterSeq));
    }

    public void close(Failure why) {
        subscribers.values().forEach(all -> all.forEach(subscriber -> subscriber.closed(why)));
    }

    public void close(String runId, Failure why) {
        of(runId).forEach(subscriber -> subscriber.closed(why));
    }

    private List<Subscriber> of(String runId) {
        return subscribers.getOrDefault(runId, List.of());
    }
}
