package dev.mortise.core.service;

import dev.mortise.api.Failure;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.RunRequest;
import dev.mortise.api.Runs;
import dev.mortise.api.User;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.engine.AdmissionControl;
import dev.mortise.core.engine.ChildRuns;
import dev.mortise.core.engine.CommitBuilder;
import dev.mortise.core.engine.RunCoordinator;
import dev.mortise.core.engine.RunLoader;
import dev.mortise.core.engine.WaitResolver;
import dev.mortise.core.engine.events.EventSubscription;
import dev.mortise.core.engine.events.RunEventMapper;
import dev.mortise.core.engine.events.RunJson;
import dev.mortise.core.engine.events.RunSubscriptions;
import dev.mortise.core.machine.Identifiers;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.JournalEntry;
import dev.mortise.core.machine.fact.RunHeader;
import dev.mortise.core.store.RunSummary;
import dev.mortise.core.store.jdbc.table.SessionTable;
import jakarta.json.JsonValue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** {@link Runs} as one user sees them. */
public record UserRuns(User user, Parts parts) implements Runs {
    private static final int COMMITS_A_READ = 256;

    /** The parts of the engine that all users' views share. */
    public record Parts(
            RunLoader store,
            RunCoordinator driver,
            RunStarter intake,
            WaitResolver answers,
            ChildRuns children,
            RunSubscriptions audience,
            AdmissionControl gate,
            Supplier<Catalog> catalog,
            Executor executor) {}

    @Override
    public Runs as(User other) {
        return new UserRuns(other, parts);
    }

    @Override
    public Run start(RunRequest request) {
        return parts.intake().start(user, request, RunStarter.newId());
    }

    /** The follower is in place before the run exists, so that its first model call already streams. */
    @Override
    public CompletableFuture<Run> stream(RunRequest request, Consumer<RunEvent> listener) {
        String runId = RunStarter.newId();
        CompletableFuture<Run> done =
                followerOf(runId, 0, listener, waiting -> true).done();
        try {
            Run run = parts.intake().start(user, request, runId);
            if (run.id().equals(runId)) {
                return done;
            }
            done.cancel(false);
            return follow(run.id(), 0, listener);
        } catch (RuntimeException e) {
            done.cancel(false);
            throw e;
        }
    }

    @Override
    public Optional<Run> find(String runId) {
        return Identifiers.isValid(runId)
                ? parts.driver().find(runId).filter(run -> Access.sees(user, run.userId()))
                : Optional.empty();
    }

    @Override
    public CompletableFuture<Run> settled(String runId) {
        var done = new CompletableFuture<Run>();
        parts.audience().watch(runId, new Settling(done, parts.executor()), done);
        try {
            Run run = require(runId);
            if (RunSubscriptions.isSettled(run.status())) {
                done.complete(run);
            }
            return done;
        } catch (RuntimeException e) {
            done.cancel(false);
            throw e;
        }
    }

    @Override
    public Run await(String runId, Duration timeout) throws InterruptedException {
        CompletableFuture<Run> settled = settled(runId);
        try {
            return settled.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException | ExecutionException e) {
            return require(runId);
        } finally {
            settled.cancel(false);
        }
    }

    @Override
    public List<RunEvent> events(String runId, long afterSeq, int limit) {
        require(runId);
        List<RunEvent> events = new ArrayList<>();
        long after = afterSeq;
        while (events.size() < limit) {
            List<JournalEntry> entries = parts.store().entries(runId, after, COMMITS_A_READ);
            if (entries.isEmpty()) {
                break;
            }
            events.addAll(RunEventMapper.of(runId, entries));
            after = entries.get(entries.size() - 1).seq();
        }
        return events.stream().limit(limit).toList();
    }

    @Override
    public CompletableFuture<Run> follow(
            String runId, long afterSeq, Consumer<RunEvent> listener, Predicate<Run> stopsAt) {
        require(runId);
        EventSubscription follower = followerOf(runId, afterSeq, listener, stopsAt);
        follower.catchUp();
        return follower.done();
    }

    /** Someone who may answer but not see the run learns its status and no more. */
    @Override
    public Run answer(String runId, String waitId, JsonValue answer) {
        if (!Identifiers.isValid(runId)) {
            throw RunLoader.noSuchRun(runId);
        }
        RunSummary run = RunSummary.of(parts.answers().answer(user, runId, waitId, answer));
        return Access.sees(user, run.userId()) ? run : run.withoutContent();
    }

    @Override
    public boolean signal(String key, JsonValue answer) {
        return parts.answers().signal(user, key, answer, Optional.empty());
    }

    @Override
    public boolean signal(String key, JsonValue answer, String idempotencyKey) {
        return parts.answers().signal(user, key, answer, Optional.of(idempotencyKey));
    }

    @Override
    public Run cancel(String runId) {
        Run run = require(runId);
        return run.status().hasEnded() ? run : RunSummary.of(parts.driver().cancel(runId, user));
    }

    @Override
    public Run retry(String runId) {
        require(runId);
        parts.gate().requireOpen();
        return RunSummary.of(parts.intake().whilePinning(() -> parts.driver().change(runId, this::reopen)));
    }

    private void reopen(CommitBuilder batch) {
        RunState state = batch.state();
        RunHeader run = state.run();
        Catalog catalog = parts.catalog().get();
        if (state.status() != Run.Status.FAILED) {
            throw Failure.permanent(
                    Failure.CONFLICT,
                    "Only a failed run can be retried, and this one is " + RunJson.word(state.status()) + ".");
        }
        for (RunHeader.Pin pin : run.pins()) {
            if (!catalog.serves(pin.id())) {
                throw Failure.permanent(
                        Failure.CONFLICT,
                        "The run is pinned to module " + pin.name() + " " + pin.version()
                                + ", which has gone. Fork it instead.");
            }
        }
        Access.requireAllowed(user, state, name -> catalog.agent(name, run.originIds()));
        Access.requireAllowed(user, state, catalog::agent);
        batch.add(new Fact.RunRetried(user.name(), user.id().equals(run.user().id()) ? user : null))
                .with(SessionTable.unlessOvertaken(run));
    }

    @Override
    public Run fork(String runId, long afterSeq) {
        require(runId);
        return parts.intake().fork(user, runId, afterSeq);
    }

    Run require(String runId) {
        return find(runId).orElseThrow(() -> RunLoader.noSuchRun(runId));
    }

    private EventSubscription followerOf(
            String runId, long afterSeq, Consumer<RunEvent> listener, Predicate<Run> stopsAt) {
        var follower = new EventSubscription(
                runId, afterSeq, listener, stopsAt, parts.store(), () -> require(runId), parts.executor());
        parts.audience().watch(runId, follower, follower.done());
        return follower;
    }

    /** Completes a future off the run's thread, since whoever waits on it may block. */
    private record Settling(CompletableFuture<Run> done, Executor executor) implements RunSubscriptions.Watcher {
        @Override
        public void committed(List<JournalEntry> entries, Optional<Run> settled) {
            settled.ifPresent(run -> executor.execute(() -> done.complete(run)));
        }

        @Override
        public void dismissed(Failure why) {
            done.completeExceptionally(why);
        }
    }
}
