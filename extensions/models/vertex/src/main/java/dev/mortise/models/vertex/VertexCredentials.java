package dev.mortise.models.vertex;

import com.google.auth.Retryable;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.auth.oauth2.ServiceAccountCredentials;
import dev.mortise.api.Failure;
import dev.mortise.api.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives the headers that let a request in: a key, or a token that Google's library renews before it expires. */
final class VertexCredentials {
    private static final String SCOPE = "https://www.googleapis.com/auth/cloud-platform";
    private static final String VARIABLE = "GOOGLE_APPLICATION_CREDENTIALS";

    private final Settings block;
    private final Optional<Map<String, String>> byKey;
    private @Nullable GoogleCredentials credentials;

    /** @param bearer whether a key is sent as a token, since Vertex AI has no API keys for Claude */
    VertexCredentials(Settings block, boolean bearer) {
        this.block = block;
        byKey = block.get("api-key")
                .map(key -> bearer ? Map.of("Authorization", "Bearer " + key) : Map.of("x-goog-api-key", key));
        if (byKey.isPresent() && block.get("credentials").isPresent()) {
            throw new IllegalArgumentException(
                    block.fullKey("api-key") + " and " + block.fullKey("credentials") + " are both set; remove one");
        }
        if (byKey.isEmpty()) {
            credentials = block.path("credentials")
                    .map(file -> read(file, block.fullKey("credentials")))
                    .or(() -> block.root().path(VARIABLE).map(file -> read(file, VARIABLE)))
                    .orElse(null);
        }
    }

    /** The project that a service account's file names. */
    synchronized Optional<String> project() {
        return credentials instanceof ServiceAccountCredentials account
                ? Optional.ofNullable(account.getProjectId())
                : Optional.empty();
    }

    Map<String, String> headers() {
        return byKey.orElseGet(this::byToken);
    }

    private Map<String, String> byToken() {
        try {
            Map<String, String> headers = new HashMap<>();
            credentials().getRequestMetadata().forEach((name, values) -> headers.put(name, String.join(",", values)));
            return headers;
        } catch (IOException e) {
            String message = "Google gave no access token for " + block.require("name") + ": "
                    + String.valueOf(e.getMessage()).replaceAll("\\s+", " ");
            throw e instanceof Retryable refusal && !refusal.isRetryable()
                    ? Failure.permanent(Failure.FORBIDDEN, message + " (check " + block.fullKey("credentials") + ")")
                    : Failure.retryable(Failure.UNAVAILABLE, message);
        }
    }

    /** The default ones are not looked for before the first call, since that can take a request. */
    private synchronized GoogleCredentials credentials() {
        if (credentials == null) {
            try {
                credentials = GoogleCredentials.getApplicationDefault().createScoped(SCOPE);
            } catch (IOException e) {
                throw Failure.permanent(
                                Failure.FORBIDDEN,
                                "No Application Default Credentials were found; set " + block.fullKey("credentials")
                                        + " to a service account's file")
                        .causedBy(e);
            }
        }
        return credentials;
    }

    /** Google warns against reading a file of any type from a source that is not trusted. This one is the operator's. */
    @SuppressWarnings("deprecation")
    private static GoogleCredentials read(Path file, String key) {
        if (!Files.isRegularFile(file)) {
            // The value is not quoted, since it may be the file's content.
            throw new IllegalArgumentException(
                    key + " must be the path of a file of Google credentials, and no such file exists");
        }
        try (InputStream json = Files.newInputStream(file)) {
            return GoogleCredentials.fromStream(json).createScoped(SCOPE);
        } catch (IOException | RuntimeException e) {
            throw new IllegalArgumentException(
                    key + " names " + file + ", which cannot be read as Google credentials", e);
        }
    }
}
