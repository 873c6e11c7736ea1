package dev.mortise.http.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.jose4j.jwk.EcJwkGenerator;
import org.jose4j.jwk.JsonWebKey;
import org.jose4j.jwk.PublicJsonWebKey;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.keys.EllipticCurves;
import org.jose4j.lang.JoseException;
import org.jose4j.lang.UnresolvableKeyException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IssuerKeyCacheTest {
    private final AtomicInteger fetches = new AtomicInteger();
    private volatile Instant now = Instant.parse("2030-01-01T00:00:00Z");
    private volatile KeySource issuer;
    private final IssuerKeyCache keys = new IssuerKeyCache(
            () -> {
                fetches.incrementAndGet();
                return issuer.fetch();
            },
            () -> now);

    @ParameterizedTest
    @CsvSource({"old, new", "same, same", ","})
    void aNewKeyCountsAtOnce(String oldId, String newId) throws JoseException {
        PublicJsonWebKey old = published(oldId);
        assertAccepted(old);
        assertAccepted(old);

        assertAccepted(published(newId));
        assertThat(fetches).hasValue(2);
    }

    @Test
    void aWithdrawnKeyStopsCounting() throws JoseException {
        PublicJsonWebKey old = published("old");
        assertAccepted(old);
        published("new");
        pass(IssuerKeyCache.FRESH);

        assertThatThrownBy(() -> assertAccepted(old))
                .isInstanceOf(UnresolvableKeyException.class)
                .hasNoCause();
    }

    @Test
    void unknownKeysDoNotFloodTheIssuer() throws JoseException {
        PublicJsonWebKey stranger = published("stranger");
        PublicJsonWebKey known = published("known");

        for (int i = 0; i < 5; i++) {
            assertThatThrownBy(() -> assertAccepted(stranger)).hasNoCause();
            assertAccepted(known);
        }
        assertThat(fetches).hasValue(1);
    }

    @Test
    void anAbsentIssuerIsAskedAgainAfterAPause() throws JoseException {
        PublicJsonWebKey key = published("key");
        goAway();
        assertUnavailable(key);
        assertUnavailable(key);
        assertThat(fetches).hasValue(1);

        issuer = () -> List.of(key);
        pass(IssuerKeyCache.PAUSE);
        assertAccepted(key);
    }

    @Test
    void knownKeysOutlastTheIssuersAbsenceForADay() throws JoseException {
        PublicJsonWebKey unknown = published("unknown");
        PublicJsonWebKey key = published("key");
        assertAccepted(key);
        goAway();

        pass(IssuerKeyCache.FRESH);
        assertAccepted(key);
        assertUnavailable(unknown);
        pass(IssuerKeyCache.USABLE);
        assertUnavailable(key);
    }

    @Test
    void aSlowFetchHoldsUpNobodyElseWhoseKeyIsKnown() throws Exception {
        PublicJsonWebKey key = published("key");
        assertAccepted(key);
        var asked = new CompletableFuture<Boolean>();
        var answer = new CompletableFuture<List<JsonWebKey>>();
        issuer = () -> {
            asked.complete(true);
            return answer.join();
        };
        pass(IssuerKeyCache.FRESH);
        var first = new FutureTask<>(() -> keys.resolveKey(signedBy(key), List.of()));
        new Thread(first).start();
        asked.join();

        assertAccepted(key);

        answer.complete(List.of(key));
        assertThat(first.get()).isEqualTo(key.getKey());
    }

    private PublicJsonWebKey published(String id) throws JoseException {
        PublicJsonWebKey key = EcJwkGenerator.generateJwk(EllipticCurves.P256);
        key.setKeyId(id);
        issuer = () -> List.of(key);
        return key;
    }

    private void goAway() {
        issuer = () -> {
            throw new IOException("away");
        };
    }

    private void pass(Duration time) {
        now = now.plus(time);
    }

    private void assertAccepted(PublicJsonWebKey key) throws JoseException {
        assertThat(keys.resolveKey(signedBy(key), List.of())).isEqualTo(key.getKey());
    }

    private void assertUnavailable(PublicJsonWebKey key) {
        assertThatThrownBy(() -> assertAccepted(key)).hasCauseInstanceOf(IOException.class);
    }

    private static JsonWebSignature signedBy(PublicJsonWebKey key) throws JoseException {
        var sent = new JsonWebSignature();
        sent.setAlgorithmHeaderValue("ES256");
        if (key.getKeyId() != null) {
            sent.setKeyIdHeaderValue(key.getKeyId());
        }
        sent.setKey(key.getPrivateKey());
        sent.setPayload("{}");
        var received = new JsonWebSignature();
        received.setCompactSerialization(sent.getCompactSerialization());
        return received;
    }
}
