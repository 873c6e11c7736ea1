package dev.mortise.http.exchange;

import static dev.mortise.http.output.JsonObjects.object;

import dev.mortise.api.Failure;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;
import org.jose4j.jwt.consumer.InvalidJwtException;
import org.jose4j.jwt.consumer.JwtConsumerBuilder;
import org.jspecify.annotations.Nullable;

/**
 * One user's leave for this server to act for them while they are away. They give it at the provider, by the authorization code flow with
 * PKCE, since a provider such as Keycloak gives no offline token in exchange for another.
 */
public final class OfflineAccess {
    private static final Duration TIME_TO_GRANT = Duration.ofMinutes(15);

    private final String userId;
    private final HeldTokens held;
    private final TokenVault vault;
    private final IdentityProvider provider;

    OfflineAccess(String userId, HeldTokens held, TokenVault vault, IdentityProvider provider) {
        this.userId = userId;
        this.held = held;
        this.vault = vault;
        this.provider = provider;
    }

    public boolean isGranted() {
        return held.refreshToken() != null;
    }

    /** Where to send the user's browser. All that {@link #complete} needs travels in its {@code state}, so that any node can do that. */
    public String begin(String redirectUri) {
        String verifier = UUID.randomUUID() + "-" + UUID.randomUUID();
        String state = vault.encryption()
                .encrypt(
                        purpose(),
                        object(
                                "verifier",
                                verifier,
                                "redirectUri",
                                redirectUri,
                                "until",
                                vault.clock().instant().plus(TIME_TO_GRANT).toString()));
        return provider.authorizationUrl(Map.of(
                "response_type",
                "code",
                "scope",
                "openid offline_access",
                "prompt",
                "consent",
                "redirect_uri",
                redirectUri,
                "state",
                state,
                "code_challenge_method",
                "S256",
                "code_challenge",
                Base64.getUrlEncoder().withoutPadding().encodeToString(DigestUtils.sha256(verifier))));
    }

    /** Takes what the provider has sent the browser back with. */
    public void complete(String code, String state) {
        Instant now = vault.clock().instant();
        JsonObject begun = vault.encryption()
                .decrypt(purpose(), state)
                .filter(content -> Instant.parse(content.getString("until")).isAfter(now))
                .orElseThrow(
                        () -> Failure.permanent(
                                Failure.INVALID,
                                "The state is not from this user's request for offline access, or that is too old. Begin again."));
        JsonObject answer;
        try {
            answer = provider.requestToken(Map.of(
                    "grant_type",
                    "authorization_code",
                    "code",
                    code,
                    "redirect_uri",
                    begun.getString("redirectUri"),
                    "code_verifier",
                    begun.getString("verifier")));
        } catch (IdentityProvider.GrantRefused refused) {
            throw Failure.permanent(
                    Failure.INVALID, "The identity provider did not take the code: " + refused.getMessage());
        }
        if (!held.subject().equals(subjectOf(answer))) {
            throw Failure.permanent(
                    Failure.FORBIDDEN, "Somebody else signed in at the identity provider. Sign in there as yourself.");
        } else if (!(answer.get("refresh_token") instanceof JsonString)) {
            throw Failure.permanent(
                    Failure.FORBIDDEN, "The identity provider does not grant this server offline access.");
        }
        HeldTokens granted = vault.change(
                userId,
                before -> before.withOffline(answer.getString("refresh_token"), AccessToken.of(answer, now))
                        .withNewVersion());
        vault.signedIn().accept(userId, granted.version());
    }

    /** Forgets the grant, and tells the provider if that can be reached. */
    public void withdraw() {
        vault.change(userId, before -> before.withOffline(null, null).withNewVersion());
        try {
            if (held.refreshToken() != null) {
                provider.revoke(held.refreshToken());
            }
        } catch (IdentityProvider.GrantRefused | Failure e) {
            // Nobody has the token any more.
        }
    }

    /** Empty if there is no grant, or the provider has ended it. */
    Optional<AccessToken> accessToken() {
        return isGranted()
                ? usable(held)
                        .or(() -> vault.whileLocked(
                                userId,
                                () -> vault.read(userId)
                                        .flatMap(latest -> usable(latest).or(() -> refresh(latest.refreshToken())))))
                : Optional.empty();
    }

    private Optional<AccessToken> usable(HeldTokens tokens) {
        return Optional.ofNullable(tokens.refreshed())
                .filter(token -> token.isUsableAt(vault.clock().instant()));
    }

    private Optional<AccessToken> refresh(@Nullable String refreshToken) {
        if (refreshToken == null) {
            return Optional.empty();
        }
        try {
            Instant asked = vault.clock().instant();
            JsonObject answer =
                    provider.requestToken(Map.of("grant_type", "refresh_token", "refresh_token", refreshToken));
            AccessToken access = AccessToken.of(answer, asked);
            replace(refreshToken, answer.getString("refresh_token", refreshToken), access);
            return Optional.of(access);
        } catch (IdentityProvider.GrantRefused refused) {
            replace(refreshToken, null, null);
            return Optional.empty();
        }
    }

    /** It leaves alone a grant that the user has withdrawn or renewed meanwhile. */
    private void replace(String used, @Nullable String next, @Nullable AccessToken access) {
        vault.change(userId, before -> used.equals(before.refreshToken()) ? before.withOffline(next, access) : before);
    }

    private String purpose() {
        return "offline access for " + userId;
    }

    /** The ID token has come straight from the provider's token endpoint, so its signature need not be checked. */
    private static @Nullable Object subjectOf(JsonObject answer) {
        try {
            return new JwtConsumerBuilder()
                    .setSkipSignatureVerification()
                    .setSkipAllValidators()
                    .build()
                    .processToClaims(answer.getString("id_token", ""))
                    .getClaimValue("sub");
        } catch (InvalidJwtException e) {
            throw Failure.permanent(
                    Failure.FORBIDDEN, "The identity provider gave no ID token, so it is not known who has signed in.");
        }
    }
}
