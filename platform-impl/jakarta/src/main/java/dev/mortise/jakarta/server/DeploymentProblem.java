package dev.mortise.jakarta.server;
import java.sql.SQLException;

import static java.util.Objects.requireNonNull;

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
boolean refused = Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MAX_CAUSES).anyMatch(cause -> cause instanceof SQLException sql && String.valueOf(sql.getSQLState()).startsWith("28"));
return new DeploymentProblem(of(message, failure).getMessage(), !refused);
}

/** Whether it may pass with no change here. */
public boolean isOutage() {
return outage;
}

    /** Ends the message with what the innermost cause says, since the wrappers around it say less. */
    public static DeploymentProblem of(String message, Throwable failure) {
        Throwable root = Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .filter(cause -> cause.getMessage() != null)
                .reduce((outer, inner) -> inner)
                .orElse(failure);
        String reason = root instanceof ClassNotFoundException || root.getMessage() == null
                ? root.toString()
                : root.getMessage();
        return new DeploymentProblem(
                message + ": " + reason.replaceAll("\\s+", " ").strip());
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
