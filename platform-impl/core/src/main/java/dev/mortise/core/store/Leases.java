package dev.mortise.core.store;

import java.time.Instant;
import java.util.List;

/** Lets a node show the others that it is still at work on something. */
public interface Leases {
    /** Begins or renews them. */
    void hold(List<String> ids, Instant until);

    boolean isHeld(String id, Instant now);

    void release(List<String> ids);

    void deleteLapsed(Instant now);
}
