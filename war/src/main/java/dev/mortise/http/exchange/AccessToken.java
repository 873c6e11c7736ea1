package dev.mortise.http.exchange;

import dev.mortise.api.Failure;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import java.time.Duration;
import java.time.Instant;

/** A token, and when it expires. */
record AccessToken(String value, Instant expiresAt) {
    /** So that it does not expire on its way. */
    private static final Duration MARGIN = Duration.ofSeconds(5);

    /** From a token endpoint's answer. One that states no lifetime is used only now. */
    static AccessToken of(JsonObject answer, Instant asked) {
        if (!(answer.get("access_token") instanceof JsonString token)) {
            throw Failure.permanent(Failure.FORBIDDEN, "The identity provider's answer holds no access token.");
        }
        return new AccessToken(token.getString(), asked.plusSeconds(answer.getInt("expires_in", 0)));
    }

    boolean isUsableAt(Instant now) {
        return now.plus(MARGIN).isBefore(expiresAt);
    }

    @Override
    public String toString() {
        return "A token until " + expiresAt;
    }
}
