package dev.mortise.jakarta.server;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.Objects;
import java.util.stream.Stream;

/** Why a module cannot be deployed, in words for its author. It holds text alone: a cause would keep a class loader alive. */
public final class DeploymentProblem extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int MAX_CAUSES = 20;

    private final boolean outage;

    public DeploymentProblem(String message) {
        this(message, false);
    }

    private DeploymentProblem(String message, boolean outage) {
        super(message, null, false, false);
        this.outage = outage;
    }

    /** For a database that cannot be opened. A login that it has refused is not worth another try, which could lock the account. */
    public static DeploymentProblem ofDatabase(String message, Throwable failure) {
        boolean refused = causesOf(failure).anyMatch(cause -> hasState(cause, "28"));
        return new DeploymentProblem(of(message, failure).getMessage(), !refused);
    }

    public DeploymentProblem reworded(String message) {
        return new DeploymentProblem(message, outage);
    }

    /** Whether it may pass with no change here. */
    public boolean isOutage() {
        return outage;
    }

    /** Ends the message with what the innermost cause says, since the wrappers around it say less. */
    public static DeploymentProblem of(String message, Throwable failure) {
        Throwable root = causesOf(failure)
                .filter(cause -> cause.getMessage() != null)
                .reduce((outer, inner) -> inner)
                .orElse(failure);
        String reason = root instanceof ClassNotFoundException || root.getMessage() == null
                ? root.toString()
                : root.getMessage();
        return new DeploymentProblem(
                message + ": " + reason.replaceAll("\\s+", " ").strip(),
                causesOf(failure)
                        .anyMatch(cause -> (cause instanceof DeploymentProblem problem && problem.outage)
                                || hasState(cause, "08")));
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }

    private static Stream<Throwable> causesOf(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MAX_CAUSES);
    }

    /** SQL's class 08 is for a connection that has failed, and 28 for a login that is refused. */
    private static boolean hasState(Throwable cause, String stateClass) {
        return cause instanceof SQLException sql
                && String.valueOf(sql.getSQLState()).startsWith(stateClass);
    }
}
