package dev.mortise.core.engine;

import dev.mortise.core.engine.admission.AdmissionControl;
import dev.mortise.core.engine.events.RunSubscriptions;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.frame.Step;
import dev.mortise.core.step.AbortSignal;
import dev.mortise.core.step.StepRunner;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.Executor;

/** Takes a commit as far as it can go without extension code, and claims attempts at the steps that are then pending. */
public final class CommitPlanner {
    private final StepRunner steps;
    private final AdmissionControl admission;
    private final RunView.Factory views;
    private final Executor executor;
    private final Dispatcher dispatcher;

    public CommitPlanner(
            StepRunner steps,
            AdmissionControl admission,
            Dispatcher dispatcher,
            SessionHistories histories,
            RunSubscriptions subscriptions,
            Executor executor,
            InstantSource clock) {
        this.steps = steps;
        this.admission = admission;
        this.dispatcher = dispatcher;
        this.views = new RunView.Factory(histories, subscriptions, clock);
        this.executor = executor;
    }

    void complete(CommitBuilder commit, LiveRun live, ClaimRule rule) {
        do {
            commit.state().conclusion().ifPresent(ending -> commit.add(new Fact.RunEnded(ending)));
        } while (finishOneStep(commit, live, rule));
    }

    /** The attempt at a step that a stored commit has claimed. */
    Claim claimOf(Step step, CommitBuilder commit, LiveRun live) {
        return new Claim(
                step, commit.state(), commit.time(), views.of(live.cache, commit.state()), new AbortSignal(executor));
    }

    /** Goes through the pending steps, claiming, until it meets one that needs no extension code. Tells whether it did. */
    private boolean finishOneStep(CommitBuilder commit, LiveRun live, ClaimRule rule) {
        for (Step step : commit.state().pending()) {
            RunState state = commit.state();
            if (commit.claimed().containsKey(step.id()) || live.isWorkingOn(step.id(), state)) {
                continue;
            }
            boolean ours = rule.claims(step.id(), state);
            // Another node may be at work on it, or be the only one that has the run's modules.
            if (!ours
                    && (AttemptId.latest(state, step.id()).isOpenIn(state)
                            || !admission.missingModules(state).isEmpty())) {
                continue;
            }
            StepRunner.Opening opening = steps.open(step, state, views.of(live.cache, state));
            if (opening instanceof StepRunner.Done) {
                commit.addAll(opening.facts());
                return true;
            } else if (ours && !admission.isClosed()) {
                AttemptId earlier = AttemptId.latest(state, step.id());
                commit.claim(step, earlier.isOpenIn(state) && dispatcher.wasLostInCrash(earlier));
                commit.addAll(opening.facts().isEmpty() || dispatcher.hasRoomFor(state) ? opening.facts() : List.of());
            }
        }
        return false;
    }
}
