package dev.mortise.http.exchange;

import static dev.mortise.http.output.JsonObjects.object;

import dev.mortise.http.security.VerifiedToken;
import jakarta.json.JsonObject;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What is held of one user.
 *
 * @param version changes whenever the user signs in or grants offline access
 * @param presented the latest token that they have called with
 * @param refreshToken present while they grant offline access
 * @param refreshed the access token that came with it
 */
record HeldTokens(
        String version,
        String issuer,
        String subject,
        AccessToken presented,
        Instant issuedAt,
        @Nullable String refreshToken,
        @Nullable AccessToken refreshed) {
    static HeldTokens of(VerifiedToken token, Optional<HeldTokens> before) {
        return new HeldTokens(
                UUID.randomUUID().toString(),
                token.issuer(),
                token.subject().orElse(""),
                new AccessToken(token.token(), token.expiresAt()),
                token.issuedAt(),
                before.map(HeldTokens::refreshToken).orElse(null),
                before.map(HeldTokens::refreshed).orElse(null));
    }

    static HeldTokens of(JsonObject json) {
        return new HeldTokens(
                json.getString("version"),
                json.getString("issuer"),
                json.getString("subject"),
                tokenIn(json, "presented"),
                Instant.parse(json.getString("issuedAt")),
                json.getString("refreshToken", null),
                json.containsKey("refreshed") ? tokenIn(json, "refreshed") : null);
    }

    JsonObject toJson() {
        return object(
                "version",
                version,
                "issuer",
                issuer,
                "subject",
                subject,
                "presented",
                jsonOf(presented),
                "issuedAt",
                issuedAt.toString(),
                "refreshToken",
                refreshToken,
                "refreshed",
                refreshed == null ? null : jsonOf(refreshed));
    }

    /** Of two tokens that are in use side by side, the one that was issued later is kept. */
    boolean isOlderThan(VerifiedToken token) {
        return !presented.value().equals(token.token()) && !token.issuedAt().isBefore(issuedAt);
    }

    HeldTokens withOffline(@Nullable String refresh, @Nullable AccessToken access) {
        return new HeldTokens(version, issuer, subject, presented, issuedAt, refresh, access);
    }

    HeldTokens withNewVersion() {
        return new HeldTokens(
                UUID.randomUUID().toString(), issuer, subject, presented, issuedAt, refreshToken, refreshed);
    }

    @Override
    public String toString() {
        return "The tokens of " + subject;
    }

    private static JsonObject jsonOf(AccessToken token) {
        return object("value", token.value(), "expiresAt", token.expiresAt().toString());
    }

    private static AccessToken tokenIn(JsonObject json, String name) {
        return new AccessToken(
                json.getJsonObject(name).getString("value"),
                Instant.parse(json.getJsonObject(name).getString("expiresAt")));
    }
}
