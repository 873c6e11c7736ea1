package dev.mortise.mcp.protocol;

import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Hides the values of those headers, variables and parameters whose names say that they are secret. */
public record SecretRedactor(Supplier<Map<String, String>> candidates) {
    private static final Pattern TELLING = Pattern.compile("(?i)auth|key|token|secret|passw|cookie|credential");
    private static final int SHORTEST = 6;

    public String hide(String text) {
        String safe = text;
        for (var candidate : candidates.get().entrySet()) {
            // A scheme such as "Bearer" is often left out where a token is quoted.
            String secret = candidate.getValue().replaceFirst("^\\w+ ", "");
            if (secret.length() >= SHORTEST
                    && TELLING.matcher(candidate.getKey()).find()) {
                safe = safe.replace(secret, "***");
            }
        }
        return safe;
    }
}
