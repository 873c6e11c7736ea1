package dev.mortise.core.store;

import dev.mortise.api.Failure;

/** The idempotency key under which a caller asked for something, and a digest of what it asked. */
public record IdempotentRequest(String key, String digest) {
    public static Failure keyReused() {
        return Failure.permanent(Failure.KEY_REUSED, "This idempotency key was used for a different request.");
    }
}
