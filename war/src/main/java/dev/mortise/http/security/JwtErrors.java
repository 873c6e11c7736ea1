package dev.mortise.http.security;

import dev.mortise.api.Failure;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.jose4j.jwt.JwtClaims;
import org.jose4j.jwt.consumer.ErrorCodes;
import org.jose4j.jwt.consumer.InvalidJwtException;
import org.jose4j.jwt.consumer.JwtContext;
import org.jspecify.annotations.Nullable;

/**
 * Says why a token was refused, and which setting mends that. The library's own messages quote the whole token, so they are
 * neither served nor logged.
 */
record JwtErrors(String prefix) {
    private static final int MAX_QUOTE_LENGTH = 200;
    private static final int PARTS_OF_A_JWE = 5;

    static RuntimeException ofUnknownIssuer(@Nullable Object issuer) {
        return BearerAuthenticator.rejected("The JWT is from the issuer " + quote(issuer)
                + ", which is neither mp.jwt.verify.issuer nor one of mortise.jwt.issuers to the letter.");
    }

    static RuntimeException notAJwt(String token) {
        String kind = token.split("\\.", -1).length == PARTS_OF_A_JWE ? "encrypted" : "opaque";
        return BearerAuthenticator.rejected(
                "The token is neither the admin token nor a signed JWT. If it is the issuer's, it is "
                        + kind + ": have the client ask for a token for one of mp.jwt.verify.audiences."
                        + " Auth0, for one, makes a JWT only when it is asked with an audience.");
    }

    /** Names every wrong claim at once, since mending one at a time would take a restart each. */
    RuntimeException ofClaims(InvalidJwtException invalid, JwtClaims claims) {
        return BearerAuthenticator.rejected(invalid.getErrorDetails().stream()
                .map(error -> explain(error.getErrorCode(), claims))
                .distinct()
                .collect(Collectors.joining(" ")));
    }

    RuntimeException ofSignature(InvalidJwtException invalid, JwtContext token, String algorithm, String keys) {
        String used = token.getJoseObjects().get(0).getAlgorithmHeaderValue();
        if (!algorithm.equals(used)) {
            return BearerAuthenticator.rejected("The JWT's signature is " + quote(used) + ", and " + prefix
                    + "publickey.algorithm is " + algorithm + ". It can be RS256 or ES256.");
        }
        for (Throwable cause = invalid.getCause(); cause != null; cause = cause.getCause()) {
            if (cause instanceof IOException) {
                // The cause may name an inner address, which is not for callers who have yet to sign in.
                return Failure.retryable(
                        Failure.UNAVAILABLE,
                        "The issuer's keys cannot be fetched. Try again later. If this lasts, check " + keys
                                + "; the server's log has the cause.");
            }
        }
        return BearerAuthenticator.rejected("The JWT's signature fits none of the keys that " + keys + " gives.");
    }

    private String explain(int code, JwtClaims claims) {
        return switch (code) {
            case ErrorCodes.EXPIRED ->
                "The JWT has expired. Get a new one; " + prefix + "clock.skew allows for clocks that differ.";
            case ErrorCodes.NOT_YET_VALID, ErrorCodes.ISSUED_AT_INVALID_FUTURE ->
                "The JWT is not valid yet. Check the clocks; " + prefix + "clock.skew allows for a difference.";
            case ErrorCodes.ISSUED_AT_INVALID_PAST -> "The JWT is older than " + prefix + "token.age allows.";
            case ErrorCodes.EXPIRATION_MISSING, ErrorCodes.ISSUED_AT_MISSING -> "The JWT needs both exp and iat.";
            case ErrorCodes.ISSUER_MISSING -> "The JWT names no issuer, and needs the one in " + prefix + "issuer.";
            case ErrorCodes.ISSUER_INVALID ->
                "The JWT is from the issuer " + quote(claims.getClaimValue("iss")) + ", which is not " + prefix
                        + "issuer to the letter.";
            case ErrorCodes.AUDIENCE_INVALID ->
                "The JWT is for another audience, " + quote(claims.getClaimValue("aud"))
                        + ". If its aud stands for this server alone, add that to " + prefix + "audiences."
                        + " If other applications' tokens have it too, as with Keycloak's 'account',"
                        + " have the issuer add an audience for this server instead.";
            case ErrorCodes.AUDIENCE_MISSING -> "The JWT names no audience, and needs one of " + prefix + "audiences.";
            default -> "One of the JWT's claims iss, sub, aud, jti, exp, nbf and iat has a value of the wrong type.";
        };
    }

    private static String quote(@Nullable Object value) {
        String text = value instanceof List<?> several
                ? several.stream().map(String::valueOf).collect(Collectors.joining("', '"))
                : String.valueOf(value);
        return "'" + (text.length() > MAX_QUOTE_LENGTH ? text.substring(0, MAX_QUOTE_LENGTH) + "…" : text) + "'";
    }
}
