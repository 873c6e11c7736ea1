package dev.mortise.modules.candidate;

import java.util.List;

/** Why a candidate is not active. */
public record ActivationFailure(Kind kind, List<String> reasons) {
    public static final ActivationFailure STARTING = new ActivationFailure(Kind.STARTING, List.of());

    public enum Kind {
        /** Only another JAR fixes it. */
        PERMANENT,
        /** Installing or removing another module may fix it, or the end of an outage. */
        DEPENDS_ON_OTHERS,
        /** Its start is slow, and goes on while other changes are made. */
        STARTING
    }

    public static ActivationFailure permanent(List<String> reasons) {
        return new ActivationFailure(Kind.PERMANENT, reasons);
    }

    public static ActivationFailure dependingOnOthers(List<String> reasons) {
        return new ActivationFailure(Kind.DEPENDS_ON_OTHERS, reasons);
    }

    public boolean isStarting() {
        return kind == Kind.STARTING;
    }

    /** This failure, as the cause of another module's. */
    public ActivationFailure prefixed(String prefix) {
        return isStarting()
                ? this
                : dependingOnOthers(reasons.stream().map(prefix::concat).toList());
    }
}
