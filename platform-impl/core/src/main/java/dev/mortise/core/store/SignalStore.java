package dev.mortise.core.store;

import dev.mortise.api.User;
import jakarta.json.JsonValue;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The signals that no question has taken yet. */
public interface SignalStore {
    /** An answer that was sent under a key, with its place in the order of arrival. */
    record Signal(long ordinal, User sender, JsonValue answer) {}

    /** Stores a signal, unless its sender has sent it before under the same idempotency key, and returns its ordinal. */
    long add(String key, User sender, JsonValue answer, Instant now, Optional<IdempotentRequest> request);

    /**
     * The ordinal of the signal that was sent under an idempotency key.
     *
     * @throws Failure if that was a different signal
     */
    Optional<Long> sent(User sender, IdempotentRequest request);

    /** Oldest first. */
    List<Signal> unused(String key);

    /** The keys that have both a signal and a question, as a crash between the two can leave them. */
    List<String> keysWithQuestions();
}
