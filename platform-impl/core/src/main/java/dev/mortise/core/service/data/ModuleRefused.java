package dev.mortise.core.service.data;

import java.util.List;

/** An upload that changed nothing, with every reason. */
public final class ModuleRefused extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<String> reasons;
    private final boolean tooLarge;

    public ModuleRefused(List<String> reasons, boolean tooLarge) {
        super(String.join("\n", reasons));
        this.reasons = List.copyOf(reasons);
        this.tooLarge = tooLarge;
    }

    public List<String> reasons() {
        return reasons;
    }

    /** Whether the JAR as it was sent is past the size limit. */
    public boolean tooLarge() {
        return tooLarge;
    }
}
