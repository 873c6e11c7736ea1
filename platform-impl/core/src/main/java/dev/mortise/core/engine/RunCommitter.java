package dev.mortise.core.engine;

import static java.util.Objects.requireNonNull;

import dev.mortise.api.Failure;
import dev.mortise.core.engine.events.RunSubscriptions;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.JournalEntry;
import dev.mortise.core.machine.frame.Step;
import dev.mortise.core.store.ChangeFeed;
import dev.mortise.core.store.Commit;
import dev.mortise.core.store.Journal;
import dev.mortise.core.threads.BackgroundTasks;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Keeps the runs in memory in step with the store. It appends commits, reads those that other servers made, and finds out what became
 * of those that the store failed at. Whichever way a run has advanced, {@link #advanced} reacts to it.
 */
public final class RunCommitter {
    private final LiveRuns runs = new LiveRuns();
    private final List<Consumer<Commit>> commitListeners = new CopyOnWriteArrayList<>();
    private final List<Consumer<Claim>> claimListeners = new CopyOnWriteArrayList<>();
    private final RunRepository repository;
    private final CommitPlanner planner;
    private final RunSubscriptions subscriptions;
    private final ChangeFeed feed;

    public RunCommitter(
            RunRepository repository, CommitPlanner planner, RunSubscriptions subscriptions, ChangeFeed feed) {
        this.repository = repository;
        this.planner = planner;
        this.subscriptions = subscriptions;
        this.feed = feed;
    }

    /** The listener hears of each commit that this server makes, under the run's lock. */
    public void onCommit(Consumer<Commit> listener) {
        commitListeners.add(listener);
    }

    /** The listener hears of each attempt that such a commit claims, under the run's lock. */
    public void onClaim(Consumer<Claim> listener) {
        claimListeners.add(listener);
    }

    /** Finds out what became of the commits that the store failed at, and goes on from those that were made. */
    public void resolveDoubts(BackgroundTasks background) {
        background.each(
                runs.all().stream().filter(live -> live.inDoubt != null).toList(),
                inMemory -> runs.locked(inMemory.id, this::resolveDoubt));
    }

    /** Aborts every attempt, and journals nothing: the next start finds them as a crash would have left them. */
    public void abandon() {
        runs.all()
                .forEach(inMemory -> runs.locked(inMemory.id, live -> {
                    live.abort(claim -> true);
                    live.unsaved = null;
                    live.inDoubt = null;
                    return true;
                }));
    }

    LiveRuns runs() {
        return runs;
    }

    /** The run's state, if this server is sure of it without asking the store. */
    Optional<RunState> knownState(String runId) {
        return runs.peek(runId)
                .filter(live -> live.inDoubt == null && !feed.hasOtherWriters())
                .map(live -> live.cache.state);
    }

    /** Does something under the run's lock, once it is up to date and has nothing unsaved; again if a commit proves stale. */
    <T> T withLatest(String runId, Function<LiveRun, T> action) {
        return runs.locked(runId, live -> {
            boolean behind = feed.hasOtherWriters();
            while (true) {
                try {
                    resolveDoubt(live);
                    saveUnsaved(live);
                    if (behind || live.cache.state == null) {
                        catchUp(live);
                    }
                    return action.apply(live);
                } catch (Journal.StaleCommit stale) {
                    behind = true;
                    live.unsaved = null;
                }
            }
        });
    }

    /** Appends a commit, tells everybody, and starts the attempts that it claims. */
    void save(LiveRun live, CommitBuilder builder) {
        if (!builder.isEmpty()) {
            Commit commit = builder.build();
            repository.append(commit);
            committed(live, builder, commit);
            startAttempts(live, builder);
        }
    }

    private void saveUnsaved(LiveRun live) {
        try {
            if (live.unsaved != null) {
                save(live, live.unsaved);
            }
        } catch (Failure failure) {
            if (failure.isRetryable()) {
                throw failure;
            }
            live.unsaved = null; // its attempt tries again, and hears why it is refused
        }
    }

    private boolean resolveDoubt(LiveRun live) {
        CommitBuilder builder = live.inDoubt;
        boolean made = builder != null && repository.contains(builder.build());
        live.inDoubt = null;
        if (made) {
            committed(live, requireNonNull(builder), builder.build());
            catchUp(live); // another node may have taken its steps over meanwhile
            startAttempts(live, builder);
        }
        return made;
    }

    private void committed(LiveRun live, CommitBuilder builder, Commit commit) {
        builder.markStored();
        live.unsaved = null;
        live.cache.state = commit.after(); // what the listeners set going must find it
        commitListeners.forEach(listener -> listener.accept(commit));
        advanced(live, commit.after(), commit.entries());
    }

    private void startAttempts(LiveRun live, CommitBuilder builder) {
        for (Step step : builder.claimed().values()) {
            Claim claim = planner.claimOf(step, builder, live);
            if (claim.id().isOpenIn(live.state())) {
                live.claims.put(step.id(), claim);
                live.wasWorkedOn = true;
                claimListeners.forEach(listener -> listener.accept(claim));
            }
        }
    }

    /** A run that has been erased, or cannot be read, has nothing left to work on. */
    private void catchUp(LiveRun live) {
        try {
            RunRepository.Loaded loaded = repository.load(live.id, live.cache.state);
            if (!loaded.newEntries().isEmpty()) {
                advanced(live, loaded.state(), loaded.newEntries());
            }
        } catch (Failure failure) {
            if (!failure.isRetryable()) {
                live.abort(claim -> true);
                live.cache.state = null;
            }
            throw failure;
        }
    }

    private void advanced(LiveRun live, RunState state, List<JournalEntry> newEntries) {
        live.cache.state = state;
        live.abort(claim -> !claim.id().isOpenIn(state));
        subscriptions.advanced(state, newEntries);
    }
}
