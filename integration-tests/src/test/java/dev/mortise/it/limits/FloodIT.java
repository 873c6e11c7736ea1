package dev.mortise.it.limits;

import static dev.mortise.it.harness.Client.path;
import static dev.mortise.it.harness.Patience.eventually;
import static dev.mortise.it.limits.SmallServer.MIB;
import static dev.mortise.it.limits.SmallServer.assertCompleted;
import static dev.mortise.scripted.Reply.say;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Answer;
import dev.mortise.it.harness.Client;
import dev.mortise.it.harness.Server;
import jakarta.json.JsonObject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The admin floods a server with 256 MB and 1,024 open files, and Bob is served all the same. */
@Tag("long")
class FloodIT {
    @AutoClose
    static final SmallServer SMALL = new SmallServer(
            "flood",
            256,
            server -> server.launchedBy(process -> {
                List<String> command = new ArrayList<>(List.of("sh", "-c", "ulimit -n 1024 && exec \"$@\"", "sh"));
                command.addAll(process.command());
                return process.command(command);
            }));

    private final Client bob = SMALL.as("bob");
    private final List<Socket> sockets = new ArrayList<>();

    @AfterEach
    void closeTheSockets() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    @Test
    void manyLargeBodiesAreHandledOrRefused() {
        byte[] body = ("{\"agent\":\"none\",\"input\":\"" + "x".repeat(8 * MIB - 100) + "\"}").getBytes(UTF_8);
        List<CompletableFuture<Answer>> flood = IntStream.range(0, 60)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> SMALL.api.send(
                                "POST",
                                List.of("/api/runs", "/mcp", "/v1/chat/completions")
                                        .get(i % 3),
                                i % 2 == 0
                                        ? BodyPublishers.fromPublisher(
                                                BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)),
                                                body.length)
                                        : BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body))),
                        task -> new Thread(task).start()))
                .toList();

        assertCompleted(bob.run("member", "Hi."));
        assertThat(flood)
                .map(answer -> answer.join().status())
                .isSubsetOf(400, 404, 429)
                .contains(404);
    }

    @Test
    void bodiesThatStallTakeOneOfTheThreadsThatServeRequestsAtMost() throws IOException {
        for (int i = 0; i < 40; i++) {
            send("POST /api/runs", "Content-Length: 100\r\n\r\n{");
            send("POST /mcp", "Transfer-Encoding: chunked\r\n\r\n10\r\n{");
            send("POST /api/runs", "Content-Length: " + 8 * MIB + "\r\n\r\n{");
        }

        assertThat(statusOf(sockets.get(sockets.size() - 1))).isEqualTo(429);
        assertCompleted(bob.run("member", "x".repeat(MIB)));
        assertThat(SMALL.server.jvm().stacks())
                .filteredOn(stack -> stack.contains("RequestBodyFilter"))
                .hasSizeLessThanOrEqualTo(1);
    }

    @Test
    void largeResponsesThatAreNotReadAreRefusedUntilThereIsRoom() throws IOException {
        JsonObject run =
                SMALL.api.run(Map.of("agent", "member", "input", "Hi.", "state", Map.of("file", "x".repeat(6 * MIB))));
        List<Integer> statuses = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            send("GET " + path(run), "\r\n");
        }
        for (Socket reader : sockets) {
            statuses.add(statusOf(reader));
        }

        assertThat(statuses).containsOnly(200, 429);
        assertCompleted(bob.run("member", "Hi."));
        closeTheSockets();
        eventually().until(() -> SMALL.api.get(path(run)).status() == 200);
    }

    @Test
    void moreWaitingCallersThanOpenFilesLeaveHalfOfThemFree() throws IOException {
        var release = new CountDownLatch(1);
        JsonObject run = SMALL.api.start(
                "stretch", SMALL.model.script(say("Late.").after(release)).input());
        for (int i = 0; i < 192; i++) {
            assertThat(statusOf(send("GET " + path(run) + "/events", "Accept: text/event-stream\r\n\r\n")))
                    .isEqualTo(200);
        }
        for (int i = 0; i < 1_000; i++) {
            assertThat(statusOf(send("GET " + path(run) + "?wait=600", "\r\n"))).isEqualTo(200);
        }

        assertThat(SMALL.server.jvm().descriptors()).isLessThan(512);
        assertCompleted(bob.run("stretch", SMALL.model.script(say("Hello.")).input()));
        release.countDown();
        assertCompleted(SMALL.api.ended(run));
    }

    private static int statusOf(Socket socket) throws IOException {
        return Integer.parseInt(new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9));
    }

    /** @param rest further headers, the empty line, and as much of a body as is to be sent */
    private Socket send(String methodAndPath, String rest) throws IOException {
        var socket = new Socket();
        sockets.add(socket);
        socket.setReceiveBufferSize(4096);
        socket.setSoTimeout(120_000);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), SMALL.server.port()));
        socket.getOutputStream()
                .write(String.join(
                                "\r\n",
                                methodAndPath + " HTTP/1.1",
                                "Host: 127.0.0.1",
                                "Authorization: Bearer " + Server.TOKEN,
                                "Content-Type: application/json",
                                rest)
                        .getBytes(UTF_8));
        return socket;
    }
}
