package dev.mortise.core.store;

import java.util.Optional;

/** Whether the store works. One statement that fails is no outage. */
public interface StoreHealth {
    /** Why the store is down, until a {@link #check} finds that it works. */
    Optional<String> problem();

    /**
     * Tries a write and a read, if the store is down or a statement has failed since the last check.
     *
     * @return whether it was down, and now works
     * @throws Failure if it is down
     */
    boolean check();
}
