package dev.mortise.mcp.transport;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.Failure;
import dev.mortise.api.Settings;
import dev.mortise.mcp.http.HttpUrls;
import dev.mortise.mcp.oauth.AccessTokenCache;
import dev.mortise.mcp.oauth.OAuthClient;
import dev.mortise.mcp.oauth.TokenEndpoint;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A server that is reached by HTTP. */
public final class HttpAddress implements McpServerAddress {
    private final URI url;
    private final int maxMessage;
    private final @Nullable AccessTokenCache tokens;

    public HttpAddress(URI url, int maxMessage, @Nullable Settings oauth) {
        this.url = HttpUrls.parse(url.toString())
                .orElseThrow(() -> new IllegalArgumentException("An MCP server's address " + HttpUrls.RULE));
        this.maxMessage = maxMessage;
        tokens = oauth == null
                ? null
                : new AccessTokenCache(new TokenEndpoint(new OAuthClient(oauth, url)), InstantSource.system());
    }

    @Override
    public McpTransport open(Map<String, String> headers) {
        return new StreamableHttpTransport(endpoint(headers));
    }

    @Override
    public Optional<McpTransport> openOlder(Map<String, String> headers) {
        return Optional.of(new SseTransport(endpoint(headers)));
    }

    @Override
    public Map<String, ?> capabilities() {
        return tokens == null
                ? Map.of()
                : Map.of("extensions", Map.of("io.modelcontextprotocol/oauth-client-credentials", Map.of()));
    }

    @Override
    public Map<String, String> secrets() {
        Map<String, String> secrets = new HashMap<>(tokens == null ? Map.of() : tokens.secrets());
        Stream.of(requireNonNullElse(url.getRawQuery(), "").split("&"))
                .map(parameter -> parameter.split("=", 2))
                .forEach(pair -> secrets.putIfAbsent("?" + pair[0], pair[pair.length - 1]));
        return secrets;
    }

    private McpHttpEndpoint endpoint(Map<String, String> headers) {
        headers.forEach(HttpAddress::check);
        boolean ownCredentials = headers.keySet().stream().anyMatch("Authorization"::equalsIgnoreCase);
        return new McpHttpEndpoint(url, headers, ownCredentials ? null : tokens, maxMessage);
    }

    /** The JDK is stricter about headers than the client that sends them. */
    private static void check(String name, String value) {
        try {
            HttpRequest.newBuilder().header(name, value);
        } catch (IllegalArgumentException e) {
            throw Failure.permanent(
                    Failure.INVALID, "The header '" + name + "' for an MCP server is not valid in HTTP.");
        }
    }
}
