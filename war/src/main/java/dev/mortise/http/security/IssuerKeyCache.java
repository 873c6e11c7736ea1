package dev.mortise.http.security;

import java.io.IOException;
import java.security.Key;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.logging.Logger;
import org.jose4j.jwk.JsonWebKey;
import org.jose4j.jwk.VerificationJwkSelector;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.jwx.JsonWebStructure;
import org.jose4j.keys.resolvers.VerificationKeyResolver;
import org.jose4j.lang.JoseException;
import org.jose4j.lang.UnresolvableKeyException;
import org.jspecify.annotations.Nullable;

/**
 * Follows an issuer's keys as it rotates them, and outlasts its absence. jose4j's own cache asks an absent issuer again for
 * every request, and refuses a new key for a while after each fetch.
 */
final class IssuerKeyCache implements VerificationKeyResolver {
    /** How long a key that the issuer has withdrawn still counts. */
    static final Duration FRESH = Duration.ofMinutes(5);
    /** How long the keys count while the issuer is away. */
    static final Duration USABLE = Duration.ofDays(1);
    /** The rest after a fetch that did not help, so that bad tokens cannot flood the issuer. */
    static final Duration PAUSE = Duration.ofSeconds(1);

    private static final Logger LOG = Logger.getLogger(IssuerKeyCache.class.getName());

    private final KeySource source;
    private final InstantSource clock;
    private final ReentrantLock fetching = new ReentrantLock();
    private volatile KeySet held = new KeySet(List.of(), Instant.EPOCH);
    private Instant lastUselessFetch = Instant.EPOCH;
    private @Nullable IOException problem;

    private record KeySet(List<JsonWebKey> keys, Instant fetched) {}

    IssuerKeyCache(KeySource source, InstantSource clock) {
        this.source = source;
        this.clock = clock;
    }

    /** @throws UnresolvableKeyException whose cause is an {@link IOException} if the keys could not be fetched */
    @Override
    public Key resolveKey(JsonWebSignature token, List<JsonWebStructure> nesting) throws UnresolvableKeyException {
        Optional<Key> known = signerOf(token);
        if (known.isPresent() && isWithin(FRESH, held.fetched())) {
            return known.get();
        }
        if (known.isEmpty()) {
            fetching.lock();
        } else if (!fetching.tryLock()) {
            return known.get(); // only one caller waits for the routine fetch
        }
        try {
            return afterFetching(token);
        } finally {
            fetching.unlock();
        }
    }

    private Key afterFetching(JsonWebSignature token) throws UnresolvableKeyException {
        boolean fetchedMeanwhile =
                isWithin(FRESH, held.fetched()) && signerOf(token).isPresent();
        if (!fetchedMeanwhile && !isWithin(PAUSE, lastUselessFetch)) {
            fetch();
            if (problem != null || signerOf(token).isEmpty()) {
                lastUselessFetch = clock.instant();
            }
        }
        return signerOf(token).orElseThrow(() -> new UnresolvableKeyException("No key of the issuer fits.", problem));
    }

    private void fetch() {
        try {
            held = new KeySet(source.fetch(), clock.instant());
            if (problem != null) {
                LOG.info("The issuer's keys can be fetched again.");
            }
            problem = null;
        } catch (IOException e) {
            if (problem == null || !problem.toString().equals(e.toString())) {
                LOG.warning(e.getMessage());
            }
            problem = e;
        }
    }

    /** Decided by the signature, since an issuer may give its keys no id, or a new key the old one's. */
    private Optional<Key> signerOf(JsonWebSignature token) throws UnresolvableKeyException {
        KeySet set = held;
        List<JsonWebKey> usable = isWithin(USABLE, set.fetched()) ? set.keys() : List.of();
        try {
            for (JsonWebKey candidate : new VerificationJwkSelector().selectList(token, usable)) {
                token.setKey(candidate.getKey());
                if (token.verifySignature()) {
                    return Optional.of(candidate.getKey());
                }
            }
            return Optional.empty();
        } catch (JoseException e) {
            throw new UnresolvableKeyException("The signature cannot be checked.", e);
        }
    }

    /** A clock that was set back ends the period, rather than lengthening it. */
    private boolean isWithin(Duration period, Instant start) {
        Instant now = clock.instant();
        return !now.isBefore(start) && now.isBefore(start.plus(period));
    }
}
