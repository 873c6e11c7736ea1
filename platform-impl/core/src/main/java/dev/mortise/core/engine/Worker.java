package dev.mortise.core.engine;

import dev.mortise.core.machine.RunState;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** This server, as a {@link Dispatcher} sees it. */
public interface Worker {
    /**
     * Commits the facts that a change adds to the run's latest state, with all that follows from them, and starts the attempts
     * that the rule claims.
     *
     * @throws Failure if the run is gone or unreadable, the store is down, or the change refuses
     */
    RunState advance(String runId, Consumer<CommitBuilder> change, ClaimRule rule);

    /** The run as of its last commit, by any server. */
    RunState state(String runId);

    /** This server's attempt at a step, if one is under way. */
    Optional<Claim> claimOn(String runId, String step);

    boolean isWorkingOn(String runId);

    /** All that this server is working on. */
    List<Claim> claims();
}
