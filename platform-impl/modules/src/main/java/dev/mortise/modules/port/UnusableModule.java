package dev.mortise.modules.port;

import java.util.List;

/** Why a JAR cannot serve. It holds text alone: a cause would keep the module's class loader alive. */
public final class UnusableModule extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<String> reasons;

    private final boolean outage;

    public UnusableModule(List<String> reasons) {
        this(reasons, false);
    }

    /** @param outage whether the same JAR may start later */
    public UnusableModule(List<String> reasons, boolean outage) {
        super(String.join("\n", reasons), null, false, false);
        this.reasons = List.copyOf(reasons);
        this.outage = outage;
    }

    public UnusableModule(String reason) {
        this(List.of(reason));
    }

    public boolean isOutage() {
        return outage;
    }

    public List<String> reasons() {
        return reasons;
    }
}
