package dev.mortise.it.unattended;

import static dev.mortise.it.harness.Patience.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.standardwebhooks.Webhook;
import com.sun.net.httpserver.HttpServer;
import dev.mortise.it.harness.Answer;
import dev.mortise.it.harness.Client;
import dev.mortise.it.harness.Server;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a server with 256 MB of heap. */
class UnattendedIT {
    private static final String SECRET = "whsec_MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY=";
    private static final Map<String, String> RECEIVED = new ConcurrentHashMap<>();
    private static HttpServer receiver;
    private static Server server;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() throws IOException {
        receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.createContext("/", exchange -> {
            try (exchange) {
                String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                Map<String, List<String>> headers = new HashMap<>();
                exchange.getRequestHeaders()
                        .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values));
                new Webhook(SECRET).verify(body, headers);
                exchange.sendResponseHeaders(
                        RECEIVED.put(headers.get("webhook-id").get(0), body) == null ? 503 : 204, -1);
            } catch (Exception forged) {
                throw new IOException(forged);
            }
        });
        receiver.start();
        server = new Server("unattended")
                .environment("JVM_ARGS", "-Xmx256m -XX:+ExitOnOutOfMemoryError -XX:TieredStopAtLevel=1")
                .settings(Map.of(
                        "mortise.model.demo.provider",
                        "demo",
                        "mortise.default-model",
                        "demo",
                        "mail.secret",
                        SECRET,
                        "mortise.webhook.ops.url",
                        "http://127.0.0.1:" + receiver.getAddress().getPort(),
                        "mortise.webhook.ops.secret",
                        SECRET,
                        "mortise.webhook.ops.events",
                        "run.ended"))
                .drop("agents/claims.yaml", """
        triggers:
          - name: mail
            secretKey: mail.secret
          - name: nightly
            cron: "0 2 29 2 *"
            zone: Europe/Oslo
            input: Check the open claims.
        """.getBytes(UTF_8))
                .start();
    }

    @AfterAll
    static void stop() {
        receiver.stop(0);
        server.close();
    }

    private static Answer hook(String id, String signed, String body) throws Exception {
        long now = Instant.now().getEpochSecond();
        return server.client()
                .without("Authorization")
                .with("Content-Type", "application/x-www-form-urlencoded")
                .with("webhook-id", id)
                .with("webhook-timestamp", "" + now)
                .with("webhook-signature", new Webhook(SECRET).sign(id, now, signed))
                .send("POST", "/hooks/mail", BodyPublishers.ofString(body));
    }

    @Test
    void aWebhookStartsOneRunWhoseEndIsSentOnUntilItIsTaken() throws Exception {
        String body = "skade=dør&" + "x".repeat(100_000);
        String id = hook("1", body, body).expect(202).getString("id");

        assertThat(hook("1", body, body).expect(202).getString("id")).isEqualTo(id);
        assertThat(server.client().post("/hooks/nightly", "{}").problem(404)).contains("no such webhook");
        assertThat(hook("2", "other", body).problem(403)).contains("signature");
        eventually()
                .until(() -> server.client()
                        .get("/api/deliveries?status=delivered")
                        .body()
                        .contains(id));
        assertThat(RECEIVED.values()).anyMatch(sent -> sent.contains(id) && sent.contains("run.ended"));
        assertThat(server.client().get("/api/runs?trigger=mail").list("runs"))
                .singleElement()
                .matches(run -> run.getString("input").startsWith("skade=dør&"));
    }

    @Test
    void aBodyPastTheLimitIsRefusedBeforeItIsSent() throws IOException {
        assumeFalse(server.isWildFly(), "It has a limit of its own");
        for (String path : List.of("/hooks/mail", "/api/files?name=huge")) {
            try (var socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
                socket.setSoTimeout(60_000);
                socket.getOutputStream()
                        .write(("POST " + path + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + Server.TOKEN
                                        + "\r\nContent-Length: 900000000\r\n\r\n")
                                .getBytes(UTF_8));
                assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                        .isEqualTo("HTTP/1.1 413");
            }
        }
    }

    @Test
    void aFileOfAHundredMegabytesPassesThroughAndIsServedOnlyAsAnAttachment() throws Exception {
        Path file = folder.resolve("large");
        var sent = MessageDigest.getInstance("SHA-256");
        try (OutputStream out = Files.newOutputStream(file)) {
            var piece = new byte[1_000_000];
            for (int i = 0; i < (server.isWildFly() ? 9 : 100); i++) {
                new Random(i).nextBytes(piece);
                sent.update(piece);
                out.write(piece);
            }
        }
        Client api = server.client();
        String id = api.with("Content-Type", "text/html")
                .send(
                        "POST",
                        "/api/files?name=" + URLEncoder.encode("März \"1\".html", UTF_8),
                        BodyPublishers.ofFile(file))
                .expect(201)
                .getString("id");
        assertThat(api.run(Map.of("agent", "claims", "input", List.of("Look", Map.of("type", "file", "id", id))))
                        .getString("status"))
                .isEqualTo("completed");

        var response = HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.port() + "/api/files/" + id))
                                .header("Authorization", "Bearer " + Server.TOKEN)
                                .build(),
                        BodyHandlers.ofInputStream());
        Thread.sleep(3_000); // a reader that lags must not make the server hold the rest
        var got = new DigestInputStream(response.body(), MessageDigest.getInstance("SHA-256"));
        got.transferTo(OutputStream.nullOutputStream());

        assertThat(got.getMessageDigest().digest()).isEqualTo(sent.digest());
        assertThat(response.headers().firstValue("Content-Disposition"))
                .contains("attachment; filename=\"M_rz _1_.html\"; filename*=UTF-8''M%C3%A4rz%20%221%22.html");
        assertThat(response.headers().firstValue("X-Content-Type-Options")).contains("nosniff");
    }

    @Test
    void theCommandLineSteersTriggersAndSendsFiles() throws Exception {
        assumeFalse(server.isWildFly());
        Path note = Files.writeString(folder.resolve("note.json"), "{\"never\": parsed");

        assertThat(mortise("triggers", "pause", "nightly")).contains("paused");
        assertThat(mortise("triggers", "run", "nightly")).contains("has started");
        assertThat(mortise("triggers")).containsPattern("nightly +schedule +claims +true");
        assertThat(mortise(
                        "files",
                        "download",
                        mortise("files", "upload", note.toString()).strip()))
                .isEqualTo(Files.readString(note));
        mortise("chat", "claims", "--session", "notes", "--file", note.toString(), "Look");
        assertThat(server.client().get("/api/sessions/notes/messages").body()).contains("note.json");
        assertThat(mortise("deliveries")).contains("webhook:ops", "run.ended");
        assertThat(mortise("deliveries", "retry")).contains("again: 0");
    }

    private static String mortise(String... words) throws Exception {
        Process process = server.command(words).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
