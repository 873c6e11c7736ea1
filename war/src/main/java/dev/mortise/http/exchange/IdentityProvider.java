package dev.mortise.http.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.api.Failure;
import jakarta.json.Json;
import jakarta.json.JsonException;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An issuer's OAuth endpoints, as this server's own client calls them. They are found through its discovery document when first needed. */
final class IdentityProvider {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final int LONGEST_QUOTE = 300;
    /** The errors that a token which is no longer good leads to. */
    private static final Set<String> OF_THE_GRANT = Set.of("invalid_grant", "invalid_request", "invalid_token");

    private static final Set<String> SECRET_FIELDS = Set.of("subject_token", "refresh_token", "token", "code");

    private final String issuer;
    private final String clientId;
    private final String clientSecret;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(TIMEOUT)
            .build();
    private volatile @Nullable JsonObject document;

    /** The provider would not take the token or the code that it was sent. */
    static final class GrantRefused extends Exception {
        private static final long serialVersionUID = 1;

        GrantRefused(String why) {
            super(why);
        }
    }

    IdentityProvider(String issuer, String clientId, String clientSecret) {
        this.issuer = issuer;
        this.clientId = clientId;
        this.clientSecret = clientSecret;
    }

    /** @throws Failure if the provider is away, or refuses for a reason that no other grant would mend */
    JsonObject requestToken(Map<String, String> fields) throws GrantRefused {
        return post(endpoint("token_endpoint"), fields);
    }

    void revoke(String refreshToken) throws GrantRefused {
        if (document().containsKey("revocation_endpoint")) {
            post(endpoint("revocation_endpoint"), Map.of("token", refreshToken, "token_type_hint", "refresh_token"));
        }
    }

    String authorizationUrl(Map<String, String> parameters) {
        URI endpoint = endpoint("authorization_endpoint");
        return endpoint + (endpoint.getRawQuery() == null ? "?" : "&") + "client_id=" + encoded(clientId) + "&"
                + form(parameters);
    }

    static Failure interrupted() {
        Thread.currentThread().interrupt();
        return Failure.retryable(Failure.UNAVAILABLE, "The request for a token was interrupted.");
    }

    private JsonObject post(URI endpoint, Map<String, String> fields) throws GrantRefused {
        String credentials =
                Base64.getEncoder().encodeToString((encoded(clientId) + ":" + encoded(clientSecret)).getBytes(UTF_8));
        HttpResponse<String> response = send(HttpRequest.newBuilder(endpoint)
                .header("Authorization", "Basic " + credentials)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form(fields))));
        JsonObject answer = jsonOf(response);
        if (response.statusCode() == 200) {
            return answer;
        }
        String error = answer.getString("error", "HTTP " + response.statusCode());
        String why = withoutSecrets((error + " " + answer.getString("error_description", "")).strip(), fields);
        if (OF_THE_GRANT.contains(error)) {
            throw new GrantRefused(why);
        }
        throw Failure.permanent(
                Failure.FORBIDDEN, "The identity provider refuses the client '" + clientId + "': " + why);
    }

    private URI endpoint(String name) {
        String url = document().getString(name, "");
        if (!url.matches("(?i)" + (issuer.matches("(?i)https:.*") ? "https" : "https?") + "://\\S+")) {
            throw Failure.permanent(
                    Failure.FORBIDDEN,
                    "The identity provider names no " + name + ", or one that is less secure than its own address.");
        }
        return URI.create(url);
    }

    private JsonObject document() {
        JsonObject known = document;
        if (known == null) {
            known = jsonOf(send(HttpRequest.newBuilder(
                    URI.create(issuer.replaceFirst("/$", "") + "/.well-known/openid-configuration"))));
            if (!issuer.equals(known.getString("issuer", ""))) {
                throw Failure.permanent(
                        Failure.FORBIDDEN,
                        "The identity provider has no discovery document that names it as " + issuer + ".");
            }
            document = known;
        }
        return known;
    }

    private HttpResponse<String> send(HttpRequest.Builder request) {
        try {
            HttpResponse<String> response = http.send(
                    request.timeout(TIMEOUT)
                            .header("Accept", "application/json")
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() >= 500 || response.statusCode() == 429) {
                throw Failure.retryable(
                        Failure.UNAVAILABLE, "The identity provider answered " + response.statusCode() + ".");
            }
            return response;
        } catch (IOException e) {
            throw Failure.retryable(Failure.UNAVAILABLE, "The identity provider cannot be reached.")
                    .causedBy(e);
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    private String withoutSecrets(String text, Map<String, String> fields) {
        String hidden = Stream.concat(
                        Stream.of(clientSecret),
                        SECRET_FIELDS.stream().flatMap(name -> Stream.ofNullable(fields.get(name))))
                .reduce(text, (rest, secret) -> rest.replace(secret, "[hidden]"));
        return hidden.substring(0, Math.min(hidden.length(), LONGEST_QUOTE)).replaceAll("\\p{Cc}", " ");
    }

    /** A parser's own error would quote the body. */
    private static JsonObject jsonOf(HttpResponse<String> response) {
        try {
            return Json.createReader(new StringReader(response.body())).readObject();
        } catch (JsonException e) {
            return JsonValue.EMPTY_JSON_OBJECT;
        }
    }

    private static String form(Map<String, String> fields) {
        return fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + encoded(field.getValue()))
                .collect(Collectors.joining("&"));
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
