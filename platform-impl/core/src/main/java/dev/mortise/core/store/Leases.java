package dev.mortise.core.store;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Lets a node show the others that it is still at work on something. */
public interface Leases {
    /** Begins or renews them. */
    void hold(List<String> ids, Instant until);

    /** Empty if it was released, or lapsed long ago. */
    Optional<Instant> heldUntil(String id);

    void release(List<String> ids);

    void deleteLapsedBefore(Instant time);
}
