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

/** Those who watch runs from this server. It is told under a run's lock, so a watcher only takes note. */
public final class RunSubscriptions {
    private final Map<String, List<Watcher>> watchers = new ConcurrentHashMap<>();
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();
    private Optional<Afar> afar = Optional.empty();

    public interface Watcher {
        /** The entries of a commit, and the run after it if that has ended or waits. */
        void committed(List<JournalEntry> entries, Optional<Run> settled);

        /** A live-only event, made when the run's last fact had this sequence number. */
        default void live(RunEvent event, long afterSeq) {}

        default boolean wantsText() {
            return false;
        }

        void dismissed(Failure why);
    }

    /** The watchers on other nodes. */
    public interface Afar {
        /** Tells them that somebody here follows a run. */
        void follow(String runId);

        boolean follows(String runId);

        void pass(RunEvent event, long afterSeq);
    }

    private record Listener(BooleanSupplier wanted, Consumer<RunEvent> consumer) {}

    public static boolean isSettled(Run.Status status) {
        return status.hasEnded() || status == Run.Status.WAITING;
    }

    /** Only for wiring, before any run. */
    public void reach(Afar others) {
        afar = Optional.of(others);
    }

    public void listen(BooleanSupplier wanted, Consumer<RunEvent> consumer) {
        listeners.add(new Listener(wanted, consumer));
    }

    /** Keeps the watcher until the future is done, however that comes about. */
    public void watch(String runId, Watcher watcher, CompletableFuture<?> until) {
        watchers.merge(
                runId,
                List.of(watcher),
                (some, one) -> Stream.concat(some.stream(), one.stream()).toList());
        afar.filter(others -> watcher.wantsText()).ifPresent(others -> others.follow(runId));
        var unused = until.whenComplete((result, failure) -> watchers.computeIfPresent(runId, (id, all) -> {
            List<Watcher> rest = all.stream().filter(other -> other != watcher).toList();
            return rest.isEmpty() ? null : rest;
        }));
    }

    public Set<String> watched() {
        return Collections.unmodifiableSet(watchers.keySet());
    }

    public boolean wantsText(String runId) {
        return wantsTextHere(runId)
                || afar.filter(others -> others.follows(runId)).isPresent();
    }

    public boolean wantsTextHere(String runId) {
        return of(runId).stream().anyMatch(Watcher::wantsText);
    }

    public void committed(Commit commit) {
        moved(commit.after(), commit.entries());
        for (Listener listener : listeners) {
            if (listener.wanted().getAsBoolean()) {
                RunEventMapper.of(commit.after().run().id(), commit.news()).forEach(listener.consumer());
            }
        }
    }

    /** Tells the watchers alone. Listeners hear of a commit once, on the node that makes it. */
    public void moved(RunState after, List<JournalEntry> entries) {
        List<Watcher> watching = of(after.run().id());
        if (!watching.isEmpty()) {
            Optional<Run> settled = isSettled(after.status()) ? Optional.of(RunSummary.of(after)) : Optional.empty();
            watching.forEach(watcher -> watcher.committed(entries, settled));
        }
    }

    public void live(RunEvent event, long afterSeq) {
        liveHere(event, afterSeq);
        afar.filter(others -> others.follows(event.runId())).ifPresent(others -> others.pass(event, afterSeq));
    }

    public void liveHere(RunEvent event, long afterSeq) {
        of(event.runId()).forEach(watcher -> watcher.live(event, afterSeq));
    }

    public void dismiss(Failure why) {
        watchers.values().forEach(all -> all.forEach(watcher -> watcher.dismissed(why)));
    }

    public void dismiss(String runId, Failure why) {
        of(runId).forEach(watcher -> watcher.dismissed(why));
    }

    private List<Watcher> of(String runId) {
        return watchers.getOrDefault(runId, List.of());
    }
}
