package dev.mortise.http.security;

import dev.mortise.api.User;
import java.time.Instant;
import java.util.Optional;

/** A JWT that has passed, and whose it is. */
public record VerifiedToken(
        User user, String issuer, Optional<String> subject, String token, Instant issuedAt, Instant expiresAt) {
    @Override
    public String toString() {
        return "A token of " + user.name();
    }
}
