package dev.mortise.modules;

import java.util.List;

/** Why an offer does not serve. */
record ActivationFailure(Kind kind, List<String> reasons) {
    static final ActivationFailure STARTING = new ActivationFailure(Kind.STARTING, List.of());

    enum Kind {
        /** Only another JAR mends it. */
        FINAL,
        /** Another module's coming or going may mend it. */
        CIRCUMSTANTIAL,
        /** Its start is slow, and goes on while other changes are made. */
        STARTING
    }

    static ActivationFailure lasting(List<String> reasons) {
        return new ActivationFailure(Kind.FINAL, reasons);
    }

    static ActivationFailure circumstantial(List<String> reasons) {
        return new ActivationFailure(Kind.CIRCUMSTANTIAL, reasons);
    }

    boolean isStarting() {
        return kind == Kind.STARTING;
    }

    /** This fault as it bears on another module. */
    ActivationFailure passedOn(String preface) {
        return isStarting()
                ? this
                : circumstantial(reasons.stream().map(preface::concat).toList());
    }
}
