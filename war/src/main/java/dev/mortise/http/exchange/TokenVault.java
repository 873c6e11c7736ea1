package dev.mortise.http.exchange;

import static dev.mortise.http.output.JsonObjects.object;

import dev.mortise.api.Failure;
import dev.mortise.api.Storage;
import dev.mortise.http.security.VerifiedToken;
import jakarta.json.Json;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Users' tokens in the store, encrypted. What no key decrypts counts as absent, so its user signs in again.
 *
 * @param storages gives the storage of the user with an id
 * @param signedIn is told a user's id, and the version of what is held of them
 */
record TokenVault(
        Function<String, Storage> storages,
        BiConsumer<String, String> signedIn,
        Encryption encryption,
        InstantSource clock) {
    private static final String TOKENS = "tokens";
    private static final String LOCK = "refreshing";
    private static final Duration LOCKED_FOR = Duration.ofSeconds(30);
    private static final long LOCK_POLL_MILLIS = 100;

    Optional<HeldTokens> read(String userId) {
        return decrypted(userId, storages.apply(userId).get(TOKENS));
    }

    void keep(VerifiedToken token) {
        String userId = token.user().id();
        HeldTokens held = read(userId)
                .filter(known -> !known.isOlderThan(token))
                .orElseGet(() -> update(
                        userId,
                        before -> before.filter(known -> !known.isOlderThan(token))
                                .orElseGet(() -> HeldTokens.of(token, before))));
        signedIn.accept(userId, held.version());
    }

    /** @throws Failure if the user has been erased meanwhile */
    HeldTokens change(String userId, UnaryOperator<HeldTokens> change) {
        return update(
                userId,
                before -> change.apply(before.orElseThrow(
                        () -> Failure.permanent(Failure.CONFLICT, "Nothing is held of this user any more."))));
    }

    /** A refresh token may be good for one use only, so the threads of all nodes take turns with it. */
    <T> T whileLocked(String userId, Supplier<T> work) {
        Storage storage = storages.apply(userId);
        String holder = UUID.randomUUID().toString();
        while (!storage.update(
                        LOCK,
                        lock -> lock.filter(this::isHeld)
                                .orElseGet(() -> object(
                                        "holder",
                                        holder,
                                        "until",
                                        clock.instant().plus(LOCKED_FOR).toString())))
                .asJsonObject()
                .getString("holder")
                .equals(holder)) {
            try {
                Thread.sleep(LOCK_POLL_MILLIS);
            } catch (InterruptedException e) {
                throw IdentityProvider.interrupted();
            }
        }
        try {
            return work.get();
        } finally {
            storage.remove(LOCK);
        }
    }

    private boolean isHeld(JsonValue lock) {
        return Instant.parse(lock.asJsonObject().getString("until")).isAfter(clock.instant());
    }

    private HeldTokens update(String userId, Function<Optional<HeldTokens>, HeldTokens> change) {
        JsonValue stored = storages.apply(userId)
                .update(
                        TOKENS,
                        before -> Json.createValue(encryption.encrypt(
                                TOKENS + " of " + userId,
                                change.apply(decrypted(userId, before)).toJson())));
        return decrypted(userId, Optional.of(stored)).orElseThrow();
    }

    private Optional<HeldTokens> decrypted(String userId, Optional<JsonValue> stored) {
        return stored.flatMap(text -> encryption.decrypt(TOKENS + " of " + userId, ((JsonString) text).getString()))
                .map(HeldTokens::of);
    }
}
