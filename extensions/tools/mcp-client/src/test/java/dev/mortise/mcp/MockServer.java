package dev.mortise.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.mortise.mcp.protocol.McpJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;

/** A Streamable HTTP server that misbehaves on request. It lists one tool on each page. */
final class MockServer implements AutoCloseable {
    final List<String> tools =
            new CopyOnWriteArrayList<>(List.of("echo", "huge", "hang", "die", "wrong", "grow", "whoami"));
    final List<Received> received = new CopyOnWriteArrayList<>();
    final Set<String> sessions = ConcurrentHashMap.newKeySet();
    final Map<String, JsonNode> schemas = new ConcurrentHashMap<>();
    volatile Predicate<String> admits = credentials -> true;
    volatile String demandedHeader = "Host";
    volatile boolean stateless;
    volatile boolean endless;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private HttpServer http;
    private int port;

    record Received(Headers headers, JsonNode message) {}

    MockServer() {
        start();
    }

    String url() {
        return "http://127.0.0.1:" + port + "/mcp";
    }

    List<Received> received(String method) {
        return received.stream()
                .filter(each -> each.message().path("method").asText().equals(method))
                .toList();
    }

    void start() {
        try {
            http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        port = http.getAddress().getPort();
        http.setExecutor(threads);
        http.createContext("/mcp", this::handle);
        http.start();
    }

    void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            serve(exchange);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    void stop() {
        sessions.clear();
        http.stop(0);
    }

    @Override
    public void close() {
        stop();
        threads.shutdownNow();
    }

    private void serve(HttpExchange exchange) throws IOException, InterruptedException {
        if (exchange.getRequestHeaders().containsKey("Last-Event-ID")) {
            exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
            exchange.sendResponseHeaders(200, 0);
            answer(exchange, exchange.getRequestHeaders().getFirst("Last-Event-ID"), "resumed");
            return;
        }
        if (!exchange.getRequestMethod().equals("POST")) {
            exchange.sendResponseHeaders(405, -1);
            return;
        }
        JsonNode message = McpJson.read(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        Headers headers = exchange.getRequestHeaders();
        if (!admits.test(String.valueOf(headers.getFirst("Authorization")))) {
            exchange.getResponseHeaders().set("WWW-Authenticate", "Bearer scope=\"orders:admin\"");
            exchange.sendResponseHeaders(401, -1);
            return;
        }
        String method = message.path("method").asText();
        boolean hello = method.equals("initialize");
        if (stateless
                ? !method.equals(headers.getFirst("Mcp-Method"))
                : !hello && !sessions.contains(String.valueOf(headers.getFirst("Mcp-Session-Id")))) {
            exchange.sendResponseHeaders(stateless ? 400 : 404, -1);
            return;
        }
        if (method.equals("tools/call") && !headers.containsKey(demandedHeader)) {
            var error = Map.of("error", Map.of("code", -32020, "message", demandedHeader + " is missing"));
            exchange.sendResponseHeaders(400, 0);
            exchange.getResponseBody().write(McpJson.tree(error).toString().getBytes(UTF_8));
            return;
        }
        received.add(new Received(headers, message));
        if (message.at("/params/name").asText().equals("drop")) {
            throw new IOException("The connection closes before any byte of an answer");
        }
        if (!message.has("id")) {
            exchange.sendResponseHeaders(202, -1);
            return;
        }
        if (hello) {
            String session = UUID.randomUUID().toString();
            sessions.add(session);
            exchange.getResponseHeaders().set("Mcp-Session-Id", session);
        }
        exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
        exchange.sendResponseHeaders(200, 0);
        Object id = message.get("id");
        switch (method) {
            case "initialize" -> send(exchange, Map.of("id", id, "result", Map.of("protocolVersion", "2025-06-18")));
            case "tools/list" ->
                send(
                        exchange,
                        Map.of(
                                "id",
                                id,
                                "result",
                                page(message.at("/params/cursor").asInt())));
            case "tools/call" -> call(exchange, id, message.get("params"));
            default -> send(exchange, Map.of("id", id, "result", Map.of()));
        }
    }

    private Map<String, ?> page(int index) {
        var tool = Map.of(
                "name",
                tools.get(index),
                "inputSchema",
                schemas.getOrDefault(tools.get(index), McpJson.tree(Map.of("type", "object"))),
                "annotations",
                Map.of("readOnlyHint", true));
        return index + 1 < tools.size() || endless
                ? Map.of("tools", List.of(tool), "nextCursor", String.valueOf((index + 1) % tools.size()))
                : Map.of("tools", List.of(tool));
    }

    private void call(HttpExchange exchange, Object id, JsonNode params) throws IOException, InterruptedException {
        String tool = params.get("name").asText();
        send(
                exchange,
                Map.of(
                        "method",
                        "notifications/progress",
                        "params",
                        Map.of("progressToken", params.at("/_meta/progressToken"), "progress", 1)));
        String text = tool + " " + params.get("arguments");
        switch (tool) {
            case "huge" -> text = "x".repeat(200_000);
            case "whoami" ->
                text = exchange.getRequestHeaders().getFirst("X-User") + " "
                        + exchange.getRequestHeaders().getFirst("Authorization");
            case "hang" -> new CountDownLatch(1).await();
            case "slow" -> Thread.sleep(300);
            case "die" -> {
                sessions.clear();
                return;
            }
            case "pause" -> {
                exchange.getResponseBody()
                        .write(("id: " + ((JsonNode) id).asText() + "\nretry: 1\n\n").getBytes(UTF_8));
                return;
            }
            case "wrong" -> {
                send(exchange, Map.of("id", id, "error", Map.of("code", -32602, "message", "No such order")));
                return;
            }
            case "grow" -> {
                tools.set(tools.indexOf("grow"), "grown");
                send(exchange, Map.of("method", "notifications/tools/list_changed"));
            }
            default -> {}
        }
        answer(exchange, id, text);
    }

    private static void answer(HttpExchange exchange, Object id, String text) throws IOException {
        send(exchange, Map.of("id", id, "result", Map.of("content", List.of(Map.of("type", "text", "text", text)))));
    }

    private static void send(HttpExchange exchange, Map<String, ?> fields) throws IOException {
        var message = new HashMap<String, Object>(fields);
        message.put("jsonrpc", "2.0");
        exchange.getResponseBody().write(("data: " + McpJson.tree(message) + "\n\n").getBytes(UTF_8));
        exchange.getResponseBody().flush();
    }
}
