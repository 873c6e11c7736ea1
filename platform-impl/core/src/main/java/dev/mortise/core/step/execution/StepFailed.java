package dev.mortise.core.step.execution;

import static java.util.Objects.requireNonNull;

import dev.mortise.api.Failure;
import dev.mortise.core.machine.fact.Ending;
import dev.mortise.core.machine.fact.Fact;

/** Ends the run. Unlike a {@link Failure}, it is never turned into a result for the model, however deep it is thrown. */
public final class StepFailed extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean atLimit;

    public StepFailed(Failure failure) {
        this(failure, false);
    }

    private StepFailed(Failure failure, boolean atLimit) {
        super(failure.getMessage(), failure, false, false);
        this.atLimit = atLimit;
    }

    public static StepFailed atLimit(String limit, String message) {
        return new StepFailed(Failure.permanent(limit, message), true);
    }

    public Failure failure() {
        return (Failure) requireNonNull(getCause());
    }

    public boolean isAtLimit() {
        return atLimit;
    }

    /** A limit lets the other steps under way finish. A failure ends the run at once. */
    public Fact toFact(String step) {
        return atLimit
                ? new Fact.LimitReached(
                        step, Ending.limitReached(failure().code(), failure().getMessage()))
                : new Fact.RunEnded(Ending.failed(failure().code(), failure().getMessage()), step);
    }
}
