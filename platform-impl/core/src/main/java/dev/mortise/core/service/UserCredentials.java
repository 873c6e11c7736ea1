package dev.mortise.core.service;

import dev.mortise.api.Failure;
import dev.mortise.api.Storage;
import dev.mortise.core.engine.RunCoordinator;
import dev.mortise.core.machine.OpenWait;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.store.Store;
import jakarta.json.JsonValue;

/** Keeps what lets runs act for their users, and wakes the runs that wait for it. Only the server's own code is given this. */
public record UserCredentials(Store store, RunCoordinator coordinator) {
    /** It is erased with the user. Whatever is put there must be encrypted. */
    public Storage storageOf(String userId) {
        return store.users().tokensOf(userId);
    }

    /** Ends the user's waits for a sign-in, but for those that these very credentials have led to. */
    public void signedIn(String userId, String credentials) {
        for (OpenWait wait : store.waits().signInsOf(userId)) {
            if (!wait.pause().isSignInAfter(credentials)) {
                end(wait);
            }
        }
    }

    private void end(OpenWait wait) {
        try {
            coordinator.change(wait.runId(), commit -> {
                if (commit.state().waits().containsKey(wait.id())) {
                    commit.add(new Fact.WaitClosed(wait.id(), JsonValue.TRUE, wait.ownerName(), false));
                }
            });
        } catch (Failure failure) {
            if (failure.isRetryable()) {
                throw failure;
            }
            // The run has been erased meanwhile.
        }
    }
}
