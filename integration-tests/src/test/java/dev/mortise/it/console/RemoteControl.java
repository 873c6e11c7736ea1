package dev.mortise.it.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.mortise.it.harness.Issuer;
import dev.mortise.it.harness.ModuleJar;
import dev.mortise.it.harness.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;

/** Lets the tests in the browser do what only this side can: kill and start the server, make tokens, and put a file into the home. */
final class RemoteControl implements AutoCloseable {
    private final HttpServer listener =
            HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    /** @param jars by the names under which tests ask for them */
    RemoteControl(Server server, Issuer issuer, Map<String, ModuleJar> jars) throws IOException {
        on("/kill", words -> done(server::kill));
        on("/start", words -> done(server::start));
        on(
                "/token",
                words -> issuer.token(words[0], Arrays.copyOfRange(words, 1, words.length))
                        .getBytes(UTF_8));
        on("/jar", words -> jars.get(words[0]).bytes());
        on(
                "/drop",
                words -> done(() ->
                        server.drop("modules/" + words[1], jars.get(words[0]).bytes())));
        listener.start();
    }

    String url() {
        return "http://127.0.0.1:" + listener.getAddress().getPort();
    }

    @Override
    public void close() {
        listener.stop(0);
    }

    private void on(String path, Function<String[], byte[]> action) {
        listener.createContext(path, exchange -> {
            try (exchange) {
                byte[] answer =
                        action.apply(new String(exchange.getRequestBody().readAllBytes(), UTF_8).split(" ", -1));
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(answer);
            }
        });
    }

    private static byte[] done(Runnable action) {
        action.run();
        return new byte[0];
    }
}
