package dev.mortise.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mortise.api.Failure;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.customizer.McpAsyncHttpClientRequestCustomizer;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpTransportSessionNotFoundException;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import reactor.core.publisher.Mono;

/** A server that speaks Streamable HTTP, through the SDK's transport. */
record WebAddress(URI url, int maxMessage) implements Address {
    static final String RULE =
            "must be an http or https URL with no user or password, such as http://127.0.0.1:3001/mcp";

    private static final String SESSION_ID = "Mcp-Session-Id";

    WebAddress {
        if (!String.valueOf(url.getScheme()).matches("(?i)https?")
                || url.getHost() == null
                || url.getUserInfo() != null) {
            throw new IllegalArgumentException("An MCP server's address " + RULE);
        }
    }

    @Override
    public McpClientTransport open(Map<String, String> headers, Consumer<String> sessionIds) {
        HttpRequest.Builder template = HttpRequest.newBuilder();
        headers.forEach((name, value) -> {
            try {
                template.header(name, value);
            } catch (IllegalArgumentException e) {
                throw Failure.permanent(
                        Failure.INVALID, "The header '" + name + "' for an MCP server is not valid in HTTP.");
            }
        });
        return HttpClientStreamableHttpTransport.builder(url.toString())
                .endpoint(url.toString())
                .jsonMapper(Wire.SDK)
                .requestBuilder(template)
                .maxResponseSize(maxMessage)
                .addHttpRequestCustomizer((request, method, uri, body, context) -> {
                    HttpHeaders given = request.copy().build().headers();
                    given.firstValue(SESSION_ID).ifPresent(sessionIds);
                    if (body != null && given.allValues("MCP-Protocol-Version").contains(Session.STATELESS)) {
                        mirror(Wire.read(body), request);
                    }
                })
                .addAsyncHttpRequestCustomizer(keepingRequests())
                .build();
    }

    @Override
    public Map<String, String> secrets() {
        return Stream.of(requireNonNullElse(url.getRawQuery(), "").split("&"))
                .map(parameter -> parameter.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[pair.length - 1], (first, second) -> first));
    }

    /**
     * When the server refuses a session, the SDK deletes it and goes on with none, and at each refusal it silently drops
     * the requests in flight. Each must get its own answer, to tell whether it may be sent again. So that deletion never
     * ends, and a request that has lost its session is refused here.
     */
    private static McpAsyncHttpClientRequestCustomizer keepingRequests() {
        var hadSession = new AtomicBoolean();
        return (request, method, uri, body, context) -> {
            if (method.equals("DELETE") && context.get(Session.CLOSING) == null) {
                return Mono.never();
            } else if (request.copy().build().headers().firstValue(SESSION_ID).isPresent()) {
                hadSession.set(true);
            } else if (hadSession.get()) {
                return Mono.error(new McpTransportSessionNotFoundException("the last one"));
            }
            return Mono.just(request);
        };
    }

    /** The stateless protocol repeats a request's method and name in headers, for gateways. */
    private static void mirror(JsonNode message, HttpRequest.Builder request) {
        request.header("Mcp-Method", message.path("method").asText());
        String name = message.at("/params/name").asText();
        if (!name.isEmpty()) {
            request.header(
                    "Mcp-Name",
                    name.matches("[!-~]+")
                            ? name
                            : "=?base64?" + Base64.getEncoder().encodeToString(name.getBytes(UTF_8)) + "?=");
        }
    }
}
