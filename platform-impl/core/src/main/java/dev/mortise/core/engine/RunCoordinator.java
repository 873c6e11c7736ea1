package dev.mortise.core.engine;

import static java.util.Objects.requireNonNull;

import dev.mortise.api.Failure;
import dev.mortise.api.Run;
import dev.mortise.api.User;
import dev.mortise.core.engine.events.RunSubscriptions;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.Ending;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.frame.Step;
import dev.mortise.core.step.AbortSignal;
import dev.mortise.core.step.StepAttempt;
import dev.mortise.core.step.StepRunner;
import dev.mortise.core.store.Commit;
import dev.mortise.core.store.RunSummary;
import dev.mortise.core.store.jdbc.table.JournalTable;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Moves runs on. Each commit takes a run as far as it can go without extension code, and claims an attempt at every
 * step that is then pending. Recovery is no different: it is a commit that starts with no facts.
 *
 * <p>While the scheduler is full, a run that is not under way is stored with no claim and leaves memory, until its turn.
 *
 * <p>On a shared store, a commit claims only the step that the distributed scheduler has given this node, and the run is
 * read up to date before each.
 */
public final class RunCoordinator {

    private final boolean shared;
    private final LiveRuns runs;
    private final List<Consumer<Commit>> reactions = new ArrayList<>();
    private final RunLoader store;
    private final StepRunner steps;
    private final Scheduler scheduler;
    private final BackgroundTasks chores;
    private final RunSubscriptions audience;
    private final AdmissionControl gate;
    private final InstantSource clock;
    private final AttemptRunner performer;

    public RunCoordinator(
            RunLoader store,
            StepRunner steps,
            Scheduler scheduler,
            RunSubscriptions audience,
            AdmissionControl gate,
            InstantSource clock) {
        this.shared = store.database().isShared();
        this.runs = new LiveRuns(shared);
        this.store = store;
        this.steps = steps;
        this.scheduler = scheduler;
        this.chores = new BackgroundTasks(scheduler.executor());
        this.audience = audience;
        this.gate = gate;
        this.clock = clock;
        this.performer = new AttemptRunner(this, store, steps, audience, gate, clock);
    }

    /** Adds something to do after each commit, under the run's lock. Only for wiring, before any run. */
    public void onCommit(Consumer<Commit> reaction) {
        reactions.add(reaction);
    }

    /** Only for wiring, before any run. */
    public void startSequelsWith(AttemptRunner.Continuations starter) {
        performer.startSequelsWith(starter);
    }

    /** The run as of its last commit. */
    public Optional<Run> find(String runId) {
        return shared
                ? store.runs()
                        .find(runId)
                        .map(run -> run.status() == Run.Status.RUNNING ? RunSummary.of(state(runId)) : run)
                : runs.peek(runId)
                        .<Run>map(RunSummary::of)
                        .or(() -> store.runs().find(runId));
    }

    public RunState state(String runId) {
        return withState(runId, LiveRun::state);
    }

    Set<String> inMemory() {
        return runs.ids();
    }

    /** Stores a new run, whose first facts are added by the caller. */
    public RunState begin(String runId, Consumer<CommitBuilder> opening) {
        return runs.locked(runId, live -> {
            var batch = new CommitBuilder(null, clock.instant()).waking(shared);
            opening.accept(batch);
            saveOrDefer(live, batch);
            return batch.state();
        });
    }

    /**
     * Commits the facts that the change adds to the run's latest state, with all that follows from them.
     *
     * @throws Failure if the run is gone or unreadable, the store is down, or the change refuses
     */
    public RunState change(String runId, Consumer<CommitBuilder> change) {
        return settle(runId, batch -> change.accept(batch.waking(shared)));
    }

    /** As {@link #change}, for a distributed scheduler itself, which therefore need not be woken. */
    public RunState settle(String runId, Consumer<CommitBuilder> change) {
        return withState(runId, live -> {
            var batch = new CommitBuilder(live.state(), clock.instant());
            change.accept(batch);
            saveOrDefer(live, batch);
            return live.state();
        });
    }

    private void saveOrDefer(LiveRun live, CommitBuilder batch) {
        advanced(live, batch.deferring(!shared && live.attempts.isEmpty() && scheduler.isFull()));
        try {
            save(live, batch);
        } catch (Failure failure) {
            live.inDoubt = failure.isRetryable() ? batch : null;
            throw failure;
        }
        if (batch.defers() && batch.state().status() == Run.Status.RUNNING) {
            String runId = live.id;
            scheduler.defer(() -> chores.now(() -> resume(runId)));
        }
    }

    private void resume(String runId) {
        withState(runId, live -> {
            save(live, advanced(live, new CommitBuilder(live.state(), clock.instant())));
            return true;
        });
    }

    /** Claims a step for a distributed scheduler, if it is pending, and sees the attempt through on this thread. */
    public void take(String runId, String step) {
        Optional<StepAttempt> claimed = withState(runId, live -> {
            save(live, advanced(live, new CommitBuilder(live.state(), clock.instant()).assigned(step)));
            return Optional.ofNullable(live.attempts.get(step));
        });
        claimed.ifPresent(attempt -> {
            try {
                performer.perform(attempt);
            } finally {
                runs.locked(runId, live -> live.attempts.remove(step, attempt));
            }
        });
    }

    /** Ends a run, unless it has ended already, and aborts its attempts. */
    public RunState cancel(String runId, User by) {
        return change(runId, batch -> {
            if (batch.state().ending().isEmpty()) {
                batch.add(new Fact.RunEnded(Ending.cancelled(by.name())));
            }
        });
    }

    /** Aborts every attempt, and journals nothing: the next start finds them as a crash would have left them. */
    public void abandon() {
        for (String runId : runs.ids()) {
            runs.locked(runId, live -> {
                live.attempts.values().forEach(attempt -> attempt.abort().fire());
                live.attempts.clear();
                live.unsaved = null;
                live.inDoubt = null;
                return true;
            });
        }
    }

    /** Adds the steps that need no extension code, the run's end if it has come, and the claims. */
    CommitBuilder advanced(LiveRun live, CommitBuilder batch) {
        boolean moved = true;
        while (moved) {
            batch.state().conclusion().ifPresent(ending -> batch.add(new Fact.RunEnded(ending)));
            moved = false;
            for (Step step : batch.state().pending()) {
                boolean ours = !shared || batch.isAssigned(step);
                boolean taken = ours
                        ? isUnderWay(live, batch.state(), step.id())
                        : batch.state().stepStates().progress(step.id()).open();
                // A step that needs no extension code still needs the run's definitions, which another node may have
                // alone.
                if (taken
                        || batch.claims().containsKey(step.id())
                        || (!ours && !gate.missing(batch.state()).isEmpty())) {
                    continue;
                }
                StepRunner.Opening opening = steps.open(attemptAt(live, batch.state(), step));
                if (opening instanceof StepRunner.Done done) {
                    batch.addAll(done.facts());
                    moved = true;
                    break;
                } else if (ours && !gate.isClosed() && !batch.defers()) {
                    batch.claim(step);
                    batch.addAll(((StepRunner.Claim) opening).facts());
                }
            }
        }
        return batch;
    }

    /** Stores a batch, tells everybody, and submits the attempts that it claims. */
    void save(LiveRun live, CommitBuilder batch) {
        if (batch.isEmpty()) {
            return;
        }
        Commit commit = batch.toCommit();
        store.journal().append(commit, batch.request());
        saved(live, batch, commit);
    }

    /** Finds out what became of the commits that the store failed at, and goes on from those that were made. */
    public void resolveDoubts() {
        chores.each(List.copyOf(runs.ids()), runId -> runs.locked(runId, this::resolveDoubt));
    }

    private boolean resolveDoubt(LiveRun live) {
        CommitBuilder batch = live.inDoubt;
        boolean made = batch != null && store.journal().holds(batch.toCommit());
        live.inDoubt = null;
        if (made) {
            saved(live, requireNonNull(batch), batch.toCommit());
        }
        return made;
    }

    private void saved(LiveRun live, CommitBuilder batch, Commit commit) {
        RunState state = commit.after();
        batch.markSaved();
        live.state = state;
        live.unsaved = null;
        live.attempts.keySet().removeIf(step -> {
            boolean over = !isUnderWay(live, state, step);
            if (over && state.ending().isPresent()) {
                requireNonNull(live.attempts.get(step)).abort().fire();
            }
            return over;
        });
        reactions.forEach(reaction -> reaction.accept(commit));
        audience.committed(commit);
        for (Step step : batch.claims().values()) {
            if (state.ending().isEmpty()) {
                StepAttempt attempt = attemptAt(live, state, step);
                live.attempts.put(step.id(), attempt);
                if (!shared) {
                    scheduler.submit(() -> performer.perform(attempt));
                }
            }
        }
    }

    /** Does something under the run's lock, once it is loaded and has nothing unsaved; again if it proves stale. */
    <T> T withState(String runId, Function<LiveRun, T> action) {
        return runs.locked(runId, live -> {
            boolean behind = shared;
            while (true) {
                try {
                    resolveDoubt(live);
                    if (live.unsaved != null) {
                        save(live, live.unsaved);
                    }
                    if (behind || live.state == null) {
                        catchUp(live);
                    }
                    return action.apply(live);
                } catch (JournalTable.Stale stale) {
                    behind = true;
                    live.unsaved = null;
                }
            }
        });
    }

    /** Folds what this server has not seen being committed, and aborts the attempts that it has closed. */
    private void catchUp(LiveRun live) {
        JournalTable.Folded folded = fold(live);
        live.state = folded.state();
        if (!folded.news().isEmpty()) {
            live.attempts.values().removeIf(attempt -> {
                boolean over = !isUnderWay(live, folded.state(), attempt.step().id());
                if (over) {
                    attempt.abort().fire();
                }
                return over;
            });
            if (shared) {
                audience.moved(folded.state(), folded.news());
            }
        }
    }

    /** A run that has been erased, or cannot be read, has nothing left to work on. */
    private JournalTable.Folded fold(LiveRun live) {
        try {
            return store.fold(live.id, live.state, clock);
        } catch (Failure failure) {
            if (!failure.isRetryable()) {
                live.attempts.values().forEach(attempt -> attempt.abort().fire());
                live.attempts.clear();
                live.state = null;
            }
            throw failure;
        }
    }

    private static boolean isUnderWay(LiveRun live, RunState state, String step) {
        StepAttempt attempt = live.attempts.get(step);
        return attempt != null && state.isOpen(step, attempt.progress().attempt());
    }

    private StepAttempt attemptAt(LiveRun live, RunState state, Step step) {
        return new StepAttempt(
                state.run(),
                step,
                state.stepStates().progress(step.id()),
                performer.linkTo(live, state),
                new AbortSignal(scheduler.executor()));
    }
}
