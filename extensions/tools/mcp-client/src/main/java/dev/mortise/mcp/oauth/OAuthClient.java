package dev.mortise.mcp.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.api.Settings;
import dev.mortise.mcp.http.HttpUrls;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Who we are to an authorization server, and what we ask of it. That server is always named in the settings: if the MCP
 * server could name it, it could have the secret sent to itself.
 */
public final class OAuthClient {
    /** The ways to prove who we are, under their names in an issuer's metadata. */
    enum AuthMethod {
        CLIENT_SECRET_BASIC,
        CLIENT_SECRET_POST,
        PRIVATE_KEY_JWT
    }

    private final String id;
    private final String secret;
    private final @Nullable ClientAssertionSigner assertions;
    private final Optional<URI> issuer;
    private final Optional<URI> tokenUrl;
    private final Map<String, String> form = new LinkedHashMap<>();

    /** @throws IllegalArgumentException that names the key at fault */
    public OAuthClient(Settings block, URI server) {
        id = block.require("client-id");
        requireOne(block, "client-secret", "private-key");
        secret = block.get("client-secret").orElse("");
        assertions = secret.isEmpty() ? new ClientAssertionSigner(block) : null;
        requireOne(block, "issuer", "token-url");
        issuer = url(block, "issuer");
        tokenUrl = url(block, "token-url");

        form.putAll(block.under("parameters").values());
        form.put("grant_type", "client_credentials");
        if (!block.list("scopes").isEmpty()) {
            form.put("scope", String.join(" ", block.list("scopes")));
        }
        // The query may hold a key.
        String resource = block.get("resource").orElse(server.toString().replaceFirst("[?#].*", ""));
        if (!resource.equalsIgnoreCase("none")) {
            form.put("resource", resource);
        }
    }

    Optional<URI> issuer() {
        return issuer;
    }

    Optional<URI> tokenUrl() {
        return tokenUrl;
    }

    /** In the order in which to try them. */
    List<AuthMethod> authMethods() {
        return assertions == null
                ? List.of(AuthMethod.CLIENT_SECRET_BASIC, AuthMethod.CLIENT_SECRET_POST)
                : List.of(AuthMethod.PRIVATE_KEY_JWT);
    }

    Map<String, String> headers(AuthMethod authMethod) {
        Map<String, String> headers = new HashMap<>(
                Map.of("Content-Type", "application/x-www-form-urlencoded", "Accept", "application/json"));
        if (authMethod == AuthMethod.CLIENT_SECRET_BASIC) {
            headers.put("Authorization", basic());
        }
        return headers;
    }

    /** @param audience the authorization server, as it calls itself */
    String body(AuthMethod authMethod, String audience) {
        Map<String, String> fields = new LinkedHashMap<>(form);
        if (assertions != null) {
            fields.put("client_id", id);
            fields.put("client_assertion_type", "urn:ietf:params:oauth:client-assertion-type:jwt-bearer");
            fields.put("client_assertion", assertions.sign(id, audience));
        } else if (authMethod == AuthMethod.CLIENT_SECRET_POST) {
            fields.put("client_id", id);
            fields.put("client_secret", secret);
        }
        return String.join(
                "&",
                fields.entrySet().stream()
                        .map(field -> encode(field.getKey()) + "=" + encode(field.getValue()))
                        .toList());
    }

    Map<String, String> secrets() {
        return Map.of("secret", secret, "encoded secret", encode(secret), "authorization", basic());
    }

    private String basic() {
        return "Basic " + Base64.getEncoder().encodeToString((encode(id) + ":" + encode(secret)).getBytes(UTF_8));
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    private static void requireOne(Settings block, String one, String other) {
        if (block.get(one).isPresent() == block.get(other).isPresent()) {
            throw new IllegalArgumentException("set one of " + block.fullKey(one) + " and " + block.fullKey(other));
        }
    }

    private static Optional<URI> url(Settings block, String key) {
        return block.get(key)
                .map(text -> HttpUrls.parse(text)
                        .orElseThrow(() -> new IllegalArgumentException(
                                block.fullKey(key) + " must be an http or https URL with no user or password")));
    }
}
