package dev.mortise.mcp.oauth;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mortise.mcp.http.AbortableExchange;
import dev.mortise.mcp.http.HttpReply;
import dev.mortise.mcp.http.HttpUrls;
import dev.mortise.mcp.oauth.OAuthClient.AuthMethod;
import dev.mortise.mcp.protocol.McpJson;
import dev.mortise.mcp.protocol.RequestFailure;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hc.core5.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** Gets access tokens by OAuth's client credentials grant. One thread uses it at a time. */
public final class TokenEndpoint {
    private static final int MAX_ANSWER_BYTES = 1 << 20;
    private static final Duration SILENCE_LIMIT = Duration.ofSeconds(20);

    private final OAuthClient client;
    private @Nullable Route route;

    /** @param lifetime empty if the server does not say */
    record Grant(String token, Optional<Duration> lifetime) {}

    private record Route(URI url, String audience, List<AuthMethod> authMethods) {}

    public TokenEndpoint(OAuthClient client) {
        this.client = client;
    }

    OAuthClient client() {
        return client;
    }

    /** @throws RequestFailure which is never one of a request that the MCP server may have received */
    Grant request(AbortableExchange exchange) throws RequestFailure {
        Route known = route;
        // After a failure, the endpoint is looked up again.
        route = null;
        try {
            return request(exchange, known == null ? find(exchange) : known);
        } catch (IOException e) {
            throw new RequestFailure(
                    RequestFailure.Kind.NOT_SENT,
                    "there is no token for it, since the connection to its authorization server was lost");
        } catch (RequestFailure fault) {
            throw new RequestFailure(
                    fault.kind() == RequestFailure.Kind.FORBIDDEN
                            ? RequestFailure.Kind.FORBIDDEN
                            : RequestFailure.Kind.NOT_SENT,
                    "its authorization server gave no token: " + fault.reason());
        }
    }

    /** Servers differ in where they take a secret, and not all say so. The way that works is kept. */
    private Grant request(AbortableExchange exchange, Route to) throws RequestFailure, IOException {
        String refusal = "";
        for (AuthMethod authMethod : to.authMethods()) {
            HttpReply reply = exchange.send(
                    "POST",
                    to.url(),
                    client.headers(authMethod),
                    client.body(authMethod, to.audience()),
                    SILENCE_LIMIT);
            JsonNode answer = McpJson.readOrMissing(reply.text(MAX_ANSWER_BYTES));
            if (reply.isOk() && answer.has("access_token")) {
                route = new Route(to.url(), to.audience(), List.of(authMethod));
                return grant(answer);
            }
            String reason = ("it answered with status " + reply.status() + " "
                            + answer.path("error").asText() + " "
                            + answer.path("error_description").asText())
                    .strip();
            if (isTransient(reply)) {
                throw new RequestFailure(RequestFailure.Kind.NOT_SENT, reason);
            }
            refusal = refusal.isEmpty() || refusal.equals(reason) ? reason : refusal + "; then " + reason;
        }
        throw new RequestFailure(RequestFailure.Kind.FORBIDDEN, refusal);
    }

    private static Grant grant(JsonNode answer) throws RequestFailure {
        String token = answer.path("access_token").asText("");
        if (!token.matches("[!-~]+")
                || !answer.path("token_type").asText("bearer").equalsIgnoreCase("bearer")) {
            throw new RequestFailure(RequestFailure.Kind.FORBIDDEN, "what it gave is no bearer token");
        }
        // Some servers write the number as text.
        long seconds = Math.min(answer.path("expires_in").asLong(), Integer.MAX_VALUE);
        return new Grant(token, seconds > 0 ? Optional.of(Duration.ofSeconds(seconds)) : Optional.empty());
    }

    private Route find(AbortableExchange exchange) throws RequestFailure, IOException {
        if (client.tokenUrl().isPresent()) {
            URI url = client.tokenUrl().get();
            return new Route(url, url.toString(), client.authMethods());
        }
        URI issuer = client.issuer().orElseThrow();
        RequestFailure.Kind kind = RequestFailure.Kind.FORBIDDEN;
        for (URI document : documents(issuer)) {
            HttpReply reply = exchange.send("GET", document, Map.of("Accept", "application/json"), null, SILENCE_LIMIT);
            JsonNode metadata = McpJson.readOrMissing(reply.isOk() ? reply.text(MAX_ANSWER_BYTES) : "");
            if (metadata.has("token_endpoint")) {
                return route(issuer, metadata);
            }
            kind = isTransient(reply) ? RequestFailure.Kind.NOT_SENT : kind;
        }
        throw new RequestFailure(
                kind, issuer + " serves no metadata; correct oauth.issuer, or set oauth.token-url instead");
    }

    private Route route(URI issuer, JsonNode metadata) throws RequestFailure {
        String named = metadata.path("issuer").asText();
        if (!withoutSlash(named).equals(withoutSlash(issuer.toString()))) {
            throw new RequestFailure(
                    RequestFailure.Kind.FORBIDDEN, "it calls itself '" + named + "', which is not oauth.issuer");
        }
        URI url = HttpUrls.parse(metadata.path("token_endpoint").asText())
                .filter(found -> found.getScheme().equalsIgnoreCase("https")
                        || found.getScheme().equalsIgnoreCase(issuer.getScheme()))
                .orElseThrow(
                        () -> new RequestFailure(RequestFailure.Kind.FORBIDDEN, "its token_endpoint is no https URL"));
        List<String> methods = metadata.path("token_endpoint_auth_methods_supported")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
        List<AuthMethod> offered = client.authMethods().stream()
                .filter(authMethod -> methods.contains(authMethod.name().toLowerCase(Locale.ROOT)))
                .toList();
        return new Route(url, named, offered.isEmpty() ? client.authMethods() : offered);
    }

    /** Where OAuth and OpenID Connect keep an issuer's metadata, in the order that MCP gives. */
    private static List<URI> documents(URI issuer) {
        String origin = issuer.getScheme() + "://" + issuer.getRawAuthority();
        String path = withoutSlash(issuer.getRawPath());
        return Stream.of(
                        origin + "/.well-known/oauth-authorization-server" + path,
                        origin + "/.well-known/openid-configuration" + path,
                        origin + path + "/.well-known/openid-configuration")
                .distinct()
                .map(URI::create)
                .toList();
    }

    private static boolean isTransient(HttpReply reply) {
        return reply.status() == HttpStatus.SC_TOO_MANY_REQUESTS || reply.status() >= HttpStatus.SC_SERVER_ERROR;
    }

    private static String withoutSlash(String text) {
        return text.replaceFirst("/$", "");
    }
}
