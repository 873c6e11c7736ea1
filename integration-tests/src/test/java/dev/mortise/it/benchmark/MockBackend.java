package dev.mortise.it.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** A model that speaks Chat Completions and a sink for spans. It keeps nothing, and holds no thread while it delays. */
final class MockBackend implements AutoCloseable {
    private static final String CALL = """
            {"id":"%1$s","type":"function","function":{"name":"get_weather","arguments":"{\\"city\\":\\"%1$s\\"}"}}""";
    private static final String REPLY = """
            {"id":"c1","model":"mock","choices":[{"index":0,"%s":%s,"finish_reason":%s}]%s}""";
    private static final String USAGE = ",\"usage\":{\"prompt_tokens\":20,\"completion_tokens\":10}";
    private static final byte[] CALLING =
            whole("{\"tool_calls\":[" + CALL.formatted("Paris") + "," + CALL.formatted("Oslo") + "]}", "tool_calls");
    private static final byte[] ANSWER = whole("{\"content\":\"" + Workloads.ANSWER + "\"}", "stop");
    private static final byte[] TOKEN = event(REPLY.formatted("delta", "{\"content\":\" word\"}", "null", ""));
    private static final byte[] END = event(REPLY.formatted("delta", "{}", "\"stop\"", USAGE) + "\n\ndata: [DONE]");

    private final HttpServer http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 4096);
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final AtomicInteger open = new AtomicInteger();

    final AtomicInteger mostOpen = new AtomicInteger();
    final AtomicLong answers = new AtomicLong();
    final AtomicLong requests = new AtomicLong();
    private long second;
    private int callsInSecond;
    final AtomicLong callSpans = new AtomicLong();

    volatile Duration delay = Duration.ZERO;

    /** How many calls it takes in each second of the clock. It answers the rest with 429. */
    volatile int callsPerSecond = Integer.MAX_VALUE;

    volatile int tokens = 1;
    volatile Duration betweenTokens = Duration.ZERO;

    MockBackend() throws IOException {
        http.createContext("/v1/chat/completions", this::complete);
        http.createContext("/", this::collect);
        http.start();
    }

    String url() {
        return "http://127.0.0.1:" + http.getAddress().getPort();
    }

    @Override
    public void close() {
        http.stop(0);
        timer.shutdownNow();
    }

    private void complete(HttpExchange exchange) throws IOException {
        String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        if (request.contains("\"stream\":true")) {
            stream(exchange);
            return;
        }
        requests.incrementAndGet();
        if (!isWithinLimit()) {
            try (exchange) {
                exchange.getResponseHeaders().set("Retry-After", "1");
                exchange.sendResponseHeaders(429, -1);
            }
            return;
        }
        boolean calls = request.contains("get_weather") && !request.contains("\"role\":\"tool\"");
        Callable<Integer> reply = () -> {
            answers.addAndGet(calls ? 0 : 1);
            send(exchange, calls ? CALLING : ANSWER);
            return open.decrementAndGet();
        };
        mostOpen.accumulateAndGet(open.incrementAndGet(), Math::max);
        var unused = timer.schedule(reply, delay.toMillis(), TimeUnit.MILLISECONDS);
    }

    private synchronized boolean isWithinLimit() {
        long now = System.currentTimeMillis() / 1000;
        callsInSecond = now == second ? callsInSecond + 1 : 1;
        second = now;
        return callsInSecond <= callsPerSecond;
    }

    private void stream(HttpExchange exchange) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
        exchange.sendResponseHeaders(200, 0);
        try (OutputStream body = exchange.getResponseBody()) {
            for (int i = 0; i < tokens; i++) {
                body.write(TOKEN);
                body.flush();
                LockSupport.parkNanos(betweenTokens.toNanos());
            }
            body.write(END);
        }
    }

    /** Protobuf leaves a span's name as it is, so the spans of agents and calls can be counted without parsing. */
    private void collect(HttpExchange exchange) throws IOException {
        String export = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.ISO_8859_1);
        for (String name : List.of("invoke_agent weather", "chat mock", "execute_tool get_weather")) {
            for (int at = export.indexOf(name); at >= 0; at = export.indexOf(name, at + 1)) {
                callSpans.incrementAndGet();
            }
        }
        send(exchange, new byte[0]);
    }

    private static void send(HttpExchange exchange, byte[] body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(200, body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private static byte[] whole(String message, String reason) {
        return REPLY.formatted("message", message, "\"" + reason + "\"", USAGE).getBytes(UTF_8);
    }

    private static byte[] event(String data) {
        return ("data: " + data + "\n\n").getBytes(UTF_8);
    }
}
