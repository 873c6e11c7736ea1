package dev.mortise.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.mortise.mcp.protocol.McpJson;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against a mock of HTTP with server-sent events, which has one session at a time. */
class OlderTransportTest extends OnEngine {
    private final List<String> calls = new CopyOnWriteArrayList<>();
    private HttpServer http;
    private volatile HttpExchange stream;
    private volatile String endpoint = "messages?session=1";
    private volatile boolean streamsForAnyMethod;

    @BeforeEach
    void serve() throws IOException {
        http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        http.createContext("/old/sse", this::open);
        http.createContext("/old/messages", this::receive);
        http.start();
        set("a.url", "http://127.0.0.1:" + http.getAddress().getPort() + "/old/sse");
        set("a.headers.X-Team", "blue");
    }

    @AfterEach
    void stop() {
        http.stop(0);
    }

    @Test
    void aStreamThatEndsLosesItsCallWhichIsNotRepeatedAndTheNextHasANewOne() {
        assertThat(call("a__die", Map.of()).text()).contains("may have taken effect");
        assertThat(call("a__echo", Map.of()).text()).isEqualTo("echo");

        assertThat(calls).containsExactly("die by blue", "echo by blue");
    }

    @Test
    void aHugeResultFailsItsOwnCallAlone() {
        set("a.max-message", "64KiB");

        assertThat(call("a__huge", Map.of()).text()).contains("max-message");
        assertThat(call("a__echo", Map.of()).text()).isEqualTo("echo");
    }

    @Test
    void aServerThatOpensAStreamForAPostTooIsRecognised() {
        streamsForAnyMethod = true;

        assertThat(call("a__echo", Map.of()).text()).isEqualTo("echo");
    }

    @Test
    void nothingIsPostedToAnotherServer() {
        try (var other = new MockServer()) {
            endpoint = other.url();

            assertThat(call("a__echo", Map.of()).text()).contains("which is not the server in its URL");
            assertThat(other.received).isEmpty();
        }
    }

    private void open(HttpExchange exchange) throws IOException {
        if (!exchange.getRequestMethod().equals("GET") && !streamsForAnyMethod) {
            exchange.sendResponseHeaders(405, -1);
            exchange.close();
            return;
        }
        exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
        exchange.sendResponseHeaders(200, 0);
        stream = exchange;
        write("event: endpoint\r\ndata: " + endpoint);
    }

    private void receive(HttpExchange exchange) throws IOException {
        JsonNode message = McpJson.read(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        exchange.sendResponseHeaders(202, -1);
        exchange.close();
        String tool = message.at("/params/name").asText();
        if (!tool.isEmpty()) {
            calls.add(tool + " by " + exchange.getRequestHeaders().getFirst("X-Team"));
        }
        if (tool.equals("die")) {
            stream.close();
        } else if (message.has("id")) {
            Map<String, ?> result = Map.of(
                    "protocolVersion", "2024-11-05",
                    "tools",
                            Stream.of("echo", "die", "huge")
                                    .map(name -> Map.of("name", name))
                                    .toList(),
                    "content", List.of(Map.of("text", tool.equals("huge") ? "x".repeat(200_000) : tool)));
            write("data: " + McpJson.tree(Map.of("jsonrpc", "2.0", "id", message.get("id"), "result", result)));
        }
    }

    private void write(String event) throws IOException {
        stream.getResponseBody().write((event + "\r\n\r\n").getBytes(UTF_8));
        stream.getResponseBody().flush();
    }
}
