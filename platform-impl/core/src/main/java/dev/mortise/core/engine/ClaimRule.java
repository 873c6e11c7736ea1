package dev.mortise.core.engine;

import dev.mortise.core.machine.RunState;

/** Which of the steps that a commit leaves pending it claims for this server. */
public interface ClaimRule {
    ClaimRule ALL = (step, state) -> true;
    ClaimRule NONE = (step, state) -> false;

    /** It is asked only about steps that this server is not working on. A claim supersedes any attempt that is still open. */
    boolean claims(String step, RunState state);
}
