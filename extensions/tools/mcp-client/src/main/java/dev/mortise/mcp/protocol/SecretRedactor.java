package dev.mortise.mcp.protocol;

import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Hides the values of those headers, variables and parameters whose names say that they are secret. */
public record SecretRedactor(Supplier<Map<String, String>> candidates) {
    private static final Pattern SECRET_NAME = Pattern.compile("(?i)auth|key|token|secret|passw|cookie|credential");
    private static final int MIN_SECRET_LENGTH = 6;

    public String hide(String text) {
        String safe = text;
        for (var candidate : candidates.get().entrySet()) {
            // A scheme such as "Bearer" is often left out where a token is quoted.
            String secret = candidate.getValue().replaceFirst("^\\w+ ", "");
            if (secret.length() >= MIN_SECRET_LENGTH
                    && SECRET_NAME.matcher(candidate.getKey()).find()) {
                safe = safe.replace(secret, "***");
            }
        }
        return safe;
    }
}
