package dev.mortise.http.security;

import dev.mortise.api.Settings;
import jakarta.json.Json;
import jakarta.json.JsonBuilderFactory;
import jakarta.json.JsonObject;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jose4j.jwa.AlgorithmConstraints.ConstraintType;
import org.jose4j.jwt.consumer.InvalidJwtException;
import org.jose4j.jwt.consumer.JwtConsumer;
import org.jose4j.jwt.consumer.JwtConsumerBuilder;
import org.jose4j.jwt.consumer.JwtContext;

/**
 * Verifies one issuer's JWTs, by the settings that MicroProfile has below {@code mp.jwt.verify}. The server's own mechanism is not used:
 * it cannot be off until a key is set, nor let the admin token pass, on every server alike.
 */
final class JwtVerifier {
    private static final int CLOCK_SKEW_SECONDS = 60;
    private static final JsonBuilderFactory BUILDERS = Json.createBuilderFactory(Map.of());

    private final JwtErrors errors;
    private final String algorithm;
    private final String keysSetting;
    private final ClaimMapping mapping;
    private final JwtConsumer claimRules;
    private final JwtConsumer signatureRules;

    private JwtVerifier(Settings verify, String algorithm, VerificationKeys keys, ClaimMapping mapping) {
        errors = new JwtErrors(verify.fullKey(""));
        this.algorithm = algorithm;
        this.keysSetting = keys.setting();
        this.mapping = mapping;
        int skew = verify.integer("clock.skew", 0).orElse(CLOCK_SKEW_SECONDS);
        JwtConsumerBuilder rules = unverified()
                .setExpectedIssuer(verify.require("issuer"))
                .setRequireExpirationTime()
                .setRequireIssuedAt()
                .setAllowedClockSkewInSeconds(skew);
        verify.integer("token.age", 1).ifPresent(age -> rules.setIssuedAtRestrictions(0, age));
        List<String> audiences = verify.list("audiences");
        // With no audience of our own, only a token that names none is for us (RFC 7519, 4.1.3).
        claimRules = rules.setExpectedAudience(!audiences.isEmpty(), audiences.toArray(String[]::new))
                .build();
        signatureRules = new JwtConsumerBuilder()
                .setVerificationKeyResolver(keys.resolver())
                .setJwsAlgorithmConstraints(ConstraintType.PERMIT, algorithm)
                .setSkipAllValidators()
                .build();
    }

    /** Empty until an issuer or a key is configured. */
    static Optional<JwtVerifier> of(Settings verify, ClaimMapping mapping) {
        String algorithm = verify.get("publickey.algorithm").orElse("RS256").toUpperCase(Locale.ROOT);
        if (!Set.of("RS256", "ES256").contains(algorithm)) {
            throw new IllegalArgumentException(
                    verify.fullKey("publickey.algorithm") + " must be RS256 or ES256, not '" + algorithm + "'");
        }

        return VerificationKeys.of(verify, algorithm).map(keys -> new JwtVerifier(verify, algorithm, keys, mapping));
    }

    boolean hasTenants() {
        return mapping.hasTenants();
    }

    VerifiedToken verify(JwtContext token, UserIdResolver userIds) {
        JsonObject claims = verified(token);
        String issuer = claims.getString("iss");
        Optional<String> subject = Optional.of(claims.getString("sub", "")).filter(given -> !given.isBlank());
        return new VerifiedToken(
                userIds.resolve(mapping.user(claims), issuer, subject),
                issuer,
                subject,
                token.getJwt(),
                timeOf(claims, "iat"),
                timeOf(claims, "exp"));
    }

    private static Instant timeOf(JsonObject claims, String name) {
        return Instant.ofEpochSecond(
                Math.max(0, Math.min(claims.getJsonNumber(name).longValue(), Instant.MAX.getEpochSecond())));
    }

    /** The claims come first: they say better why another application's token is refused, and it then costs no fetch of keys. */
    private JsonObject verified(JwtContext token) {
        try {
            claimRules.processContext(token);
        } catch (InvalidJwtException e) {
            throw errors.ofClaims(e, token.getJwtClaims());
        }
        try {
            signatureRules.processContext(token);
        } catch (InvalidJwtException e) {
            throw errors.ofSignature(e, token, algorithm, keysSetting);
        }
        return BUILDERS.createObjectBuilder(token.getJwtClaims().getClaimsMap()).build();
    }

    static JwtConsumerBuilder unverified() {
        return new JwtConsumerBuilder().setSkipSignatureVerification().setDisableRequireSignature();
    }
}
