package dev.mortise.core.service.data;

import java.util.Base64;
import java.util.Optional;

/** A secret as Standard Webhooks has it. */
public final class StandardSecret {
    private static final int LEAST_BYTES = 16;

    private StandardSecret() {}

    /** Completes "The key …", without quoting the secret. */
    public static Optional<String> whyUnfit(String secret) {
        try {
            if (Base64.getDecoder().decode(secret.replaceFirst("^whsec_", "")).length >= LEAST_BYTES) {
                return Optional.empty();
            }
        } catch (IllegalArgumentException notBase64) {
            // It gets the same advice as one that is too short.
        }
        return Optional.of("must be at least " + LEAST_BYTES
                + " bytes in base64, with or without whsec_ before them, such as 'openssl rand -base64 32' prints");
    }
}
