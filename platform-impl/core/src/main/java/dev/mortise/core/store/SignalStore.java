package dev.mortise.core.store;

import dev.mortise.api.User;
import jakarta.json.JsonValue;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The signals that no question has taken yet. */
public interface SignalStore {
    /** What each signal counts for besides its answer. */
    int OVERHEAD_BYTES = 1024;

    /** One that was sent under a key, with its place in the order of arrival. */
    record Signal(long ordinal, User sender) {}

    /**
     * Stores a signal, unless its sender has sent it before under the same idempotency key, and returns its ordinal.
     *
     * @param allowance in bytes, for all the sender's unused signals
     * @throws Failure if it does not fit that
     */
    long add(
            String key,
            User sender,
            JsonValue answer,
            Instant now,
            Optional<IdempotentRequest> request,
            long allowance);

    /**
     * The ordinal of the signal that was sent under an idempotency key.
     *
     * @throws Failure if that was a different signal
     */
    Optional<Long> sent(User sender, IdempotentRequest request);

    /** Oldest first. */
    List<Signal> unused(String key);

    /** Empty once the signal has been used. */
    Optional<JsonValue> answerOf(long ordinal);

    /** A signal that no question has taken, for its sender to read. */
    record Unclaimed(long ordinal, String key, Instant sentAt, JsonValue answer) {}

    List<Unclaimed> sentBy(String userId);

    /** Erases one sender's unused signals under a key, and says how many there were. */
    int withdraw(String key, User sender);

    /** The keys that have both a signal and a question, as a crash between the two can leave them. */
    List<String> keysWithQuestions();
}
