package dev.mortise.core.service;

import dev.mortise.api.Failure;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.User;
import dev.mortise.core.engine.RunCoordinator;
import dev.mortise.core.engine.RunRepository;
import dev.mortise.core.engine.events.EventSubscription;
import dev.mortise.core.engine.events.RunEventMapper;
import dev.mortise.core.engine.events.RunSubscriptions;
import dev.mortise.core.machine.Identifiers;
import dev.mortise.core.machine.fact.JournalEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Finds, awaits and follows the runs that a user may see. To the user, no other run exists. */
public record RunReader(
        RunCoordinator coordinator, RunRepository repository, RunSubscriptions subscriptions, Executor executor) {
    private static final int COMMITS_PER_READ = 256;

    Optional<Run> find(User user, String runId) {
        return Identifiers.isValid(runId)
                ? coordinator.find(runId).filter(run -> Access.sees(user, run))
                : Optional.empty();
    }

    Run require(User user, String runId) {
        return find(user, runId).orElseThrow(() -> RunRepository.noSuchRun(runId));
    }

    CompletableFuture<Run> settled(User user, String runId) {
        var done = new CompletableFuture<Run>();
        subscriptions.subscribe(runId, new SettlementSubscriber(done, executor), done);
        try {
            Run run = require(user, runId);
            if (run.status().isSettled()) {
                done.complete(run);
            }
            return done;
        } catch (RuntimeException e) {
            done.cancel(false);
            throw e;
        }
    }

    List<RunEvent> events(User user, String runId, long afterSeq, int limit) {
        require(user, runId);
        List<RunEvent> events = new ArrayList<>();
        long after = afterSeq;
        while (events.size() < limit) {
            List<JournalEntry> entries = repository.entries(runId, after, COMMITS_PER_READ);
            if (entries.isEmpty()) {
                break;
            }
            events.addAll(RunEventMapper.of(runId, entries));
            after = entries.get(entries.size() - 1).seq();
        }
        return events.stream().limit(limit).toList();
    }

    CompletableFuture<Run> follow(
            User user, String runId, long afterSeq, Consumer<RunEvent> listener, Predicate<Run> stopsAt) {
        require(user, runId);
        EventSubscription subscription = subscribe(user, runId, afterSeq, listener, stopsAt);
        subscription.catchUp();
        return subscription.done();
    }

    /** Only for a run that the user is known to see, or is about to start. */
    EventSubscription subscribe(
            User user, String runId, long afterSeq, Consumer<RunEvent> listener, Predicate<Run> stopsAt) {
        var subscription = new EventSubscription(
                runId, afterSeq, listener, stopsAt, repository, () -> require(user, runId), executor);
        subscriptions.subscribe(runId, subscription, subscription.done());
        return subscription;
    }

    /** Completes a future off the run's thread, since whoever waits on it may block. */
    private record SettlementSubscriber(CompletableFuture<Run> done, Executor executor)
            implements RunSubscriptions.Subscriber {
        @Override
        public void committed(List<JournalEntry> entries, Optional<Run> settled) {
            settled.ifPresent(run -> executor.execute(() -> done.complete(run)));
        }

        @Override
        public void closed(Failure why) {
            done.completeExceptionally(why);
        }
    }
}
