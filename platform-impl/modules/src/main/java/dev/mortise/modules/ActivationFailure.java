package dev.mortise.modules;

import java.util.List;

/** Why a candidate is not active. */
record ActivationFailure(Kind kind, List<String> reasons) {
    static final ActivationFailure STARTING = new ActivationFailure(Kind.STARTING, List.of());

    enum Kind {
        /** Only another JAR fixes it. */
        PERMANENT,
        /** Installing or removing another module may fix it. */
        DEPENDS_ON_OTHERS,
        /** Its start is slow, and goes on while other changes are made. */
        STARTING
    }

    static ActivationFailure permanent(List<String> reasons) {
        return new ActivationFailure(Kind.PERMANENT, reasons);
    }

    static ActivationFailure dependingOnOthers(List<String> reasons) {
        return new ActivationFailure(Kind.DEPENDS_ON_OTHERS, reasons);
    }

    boolean isStarting() {
        return kind == Kind.STARTING;
    }

    /** This failure, as the cause of another module's. */
    ActivationFailure prefixed(String prefix) {
        return isStarting()
                ? this
                : dependingOnOthers(reasons.stream().map(prefix::concat).toList());
    }
}
