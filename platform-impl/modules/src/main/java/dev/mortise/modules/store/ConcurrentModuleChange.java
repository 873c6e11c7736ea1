package dev.mortise.modules.store;

/** Another node has changed the modules since this one read them. Apply that change, and try again. */
public final class ConcurrentModuleChange extends RuntimeException {
    private static final long serialVersionUID = 1;

    ConcurrentModuleChange() {
        super(null, null, false, false);
    }
}
