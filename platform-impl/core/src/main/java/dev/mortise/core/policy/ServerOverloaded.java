package dev.mortise.core.policy;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Carries a fault past the breakers, because this server's own overload may have caused it. */
final class ServerOverloaded extends Exception {
    private static final long serialVersionUID = 1;

    /** A pause of the server explains only a try that it outlasted, and only if that failed soon afterwards. */
    private static final Duration SHORTEST_TRY = Duration.ofSeconds(2);

    private static final Duration AFTERMATH = Duration.ofSeconds(15);

    private ServerOverloaded(Exception fault) {
        super(null, fault, false, false);
    }

    /** @param stalledWithin tells whether this server's threads were held up in so much of the past */
    static Exception orElse(Exception fault, Duration took, Predicate<Duration> stalledWithin) {
        boolean outOfFiles = Stream.<Throwable>iterate(fault, Objects::nonNull, Throwable::getCause)
                .limit(16)
                .anyMatch(cause -> (cause instanceof IOException || cause instanceof InternalError)
                        && String.valueOf(cause.getMessage()).contains("Too many open files"));
        boolean stalled = took.compareTo(SHORTEST_TRY) >= 0
                && stalledWithin.test(took.compareTo(AFTERMATH) < 0 ? took : AFTERMATH);
        return outOfFiles || stalled ? new ServerOverloaded(fault) : fault;
    }

    Exception fault() {
        return (Exception) requireNonNull(getCause());
    }
}
