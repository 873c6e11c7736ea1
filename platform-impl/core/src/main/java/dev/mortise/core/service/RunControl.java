package dev.mortise.core.service;

import dev.mortise.api.Failure;
import dev.mortise.api.Run;
import dev.mortise.api.User;
import dev.mortise.api.Wait;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.engine.CommitBuilder;
import dev.mortise.core.engine.RunCoordinator;
import dev.mortise.core.engine.RunRepository;
import dev.mortise.core.engine.admission.AdmissionControl;
import dev.mortise.core.engine.admission.Backlog;
import dev.mortise.core.engine.admission.ModulePins;
import dev.mortise.core.engine.events.RunJson;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.Ending;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.RunHeader;
import dev.mortise.core.store.CommitCondition;
import dev.mortise.core.store.IdempotentRequest;
import dev.mortise.core.store.RunSummary;
import dev.mortise.core.store.SessionId;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Cancels, retries and forks a run that its caller is known to see. */
public record RunControl(
        RunCoordinator coordinator,
        RunRepository repository,
        NewRuns newRuns,
        ModulePins pins,
        AdmissionControl admission,
        Backlog backlog,
        Supplier<Catalog> catalog) {
    Run cancel(User user, Run run) {
        return run.status().hasEnded()
                ? run
                : RunSummary.of(coordinator.change(run.id(), commit -> commit.end(Ending.cancelled(user.name()))));
    }

    /** @param key stands for the user and their idempotency key */
    Run retry(User user, Run run, @Nullable String key) {
        admission.requireOpen();
        return RunSummary.of(
                pins.whilePinning(() -> coordinator.change(run.id(), commit -> reopen(user, key, commit))));
    }

    /** The copy belongs to whoever forks, and has new idempotency keys, since they are made from its id. */
    Run fork(User user, Run source, long afterSeq, Optional<IdempotentRequest> request) {
        ForkPoint point = ForkPoint.of(repository.entries(source.id(), 0, Integer.MAX_VALUE), afterSeq);
        backlog.requireRoom(user);
        return newRuns.begin(NewRuns.Header.alone(user, source.agent(), source.metadata()), (run, commit) -> {
            point.open(run, commit, catalog.get());
            request.ifPresent(commit::requestedAs);
        });
    }

    private void reopen(User user, @Nullable String key, CommitBuilder commit) {
        RunState state = commit.state();
        RunHeader run = state.run();
        Catalog now = catalog.get();
        if (key != null && state.wasRetriedUnder(key)) {
            return;
        } else if (state.status() != Run.Status.FAILED) {
            throw Failure.permanent(
                    Failure.CONFLICT,
                    "Only a failed run can be retried, and this one is " + RunJson.word(state.status()) + ".");
        }
        for (RunHeader.Pin pin : run.pins()) {
            if (!now.serves(pin.id())) {
                throw Failure.permanent(
                        Failure.CONFLICT,
                        "The run is pinned to module " + pin.name() + " " + pin.version()
                                + ", which is no longer installed. Fork it instead.");
            }
        }
        Access.requireAllowed(user, state, name -> now.agent(name, run.originIds()));
        Access.requireAllowed(user, state, now::agent);
        commit.add(new Fact.RunRetried(user.name(), user.id().equals(run.user().id()) ? user : null, key))
                .onlyIf(new CommitCondition.RunIsLatest(SessionId.of(run), run.id()));
        // Nobody could answer while the run was failed, so an approval with a deadline is asked anew.
        commit.state().waits().values().stream()
                .filter(wait ->
                        wait.kind().equals(Wait.APPROVAL) && wait.expiresAt().isPresent())
                .forEach(wait -> commit.add(new Fact.WaitWithdrawn(wait.id())));
    }
}
