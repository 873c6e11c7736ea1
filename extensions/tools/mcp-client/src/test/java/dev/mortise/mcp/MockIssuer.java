package dev.mortise.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.mortise.mcp.protocol.McpJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** An authorization server with one client, whose metadata is in the last place that is looked at. */
final class MockIssuer implements AutoCloseable {
    static final String SECRET = "s3cret: +&%é";

    final Set<String> valid = ConcurrentHashMap.newKeySet();
    final List<Map<String, String>> requests = new CopyOnWriteArrayList<>();
    volatile boolean takesBasic = true;
    volatile boolean down;
    volatile String callsItself;

    private final HttpServer http;

    MockIssuer() {
        try {
            http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        callsItself = url();
        http.createContext(
                "/realm/.well-known/openid-configuration",
                exchange -> reply(exchange, 200, Map.of("issuer", callsItself, "token_endpoint", url() + "/token")));
        http.createContext("/realm/token", this::grant);
        http.start();
    }

    String url() {
        return "http://127.0.0.1:" + http.getAddress().getPort() + "/realm";
    }

    @Override
    public void close() {
        http.stop(0);
    }

    private void grant(HttpExchange exchange) throws IOException {
        Map<String, String> form = new HashMap<>();
        Stream.of(new String(exchange.getRequestBody().readAllBytes(), UTF_8).split("&"))
                .map(field -> field.split("=", 2))
                .forEach(field -> form.put(field[0], URLDecoder.decode(field[1], UTF_8)));
        requests.add(form);
        String basic = exchange.getRequestHeaders().getFirst("Authorization");
        String proof = basic != null && takesBasic
                ? URLDecoder.decode(new String(Base64.getDecoder().decode(basic.substring(6)), UTF_8), UTF_8)
                : form.get("client_id") + ":" + form.get("client_secret");
        if (down) {
            reply(exchange, 503, Map.of());
        } else if (proof.equals("agents:" + SECRET) || form.containsKey("client_assertion")) {
            String token = UUID.randomUUID().toString();
            valid.add(token);
            reply(exchange, 200, Map.of("access_token", token, "token_type", "Bearer", "expires_in", "300"));
        } else {
            reply(exchange, 401, Map.of("error", "invalid_client", "error_description", "Who is " + proof + "?"));
        }
    }

    private static void reply(HttpExchange exchange, int status, Map<String, ?> json) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(McpJson.tree(json).toString().getBytes(UTF_8));
        }
    }
}
