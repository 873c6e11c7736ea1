package dev.mortise.it.limits;

import static dev.mortise.it.harness.Client.path;
import static dev.mortise.it.harness.Patience.eventually;
import static dev.mortise.it.limits.SmallServer.assertCompleted;
import static dev.mortise.scripted.Reply.call;
import static dev.mortise.scripted.Reply.say;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.EventStream;
import dev.mortise.it.harness.EventStream.Event;
import dev.mortise.it.harness.Server;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class StalledReadersIT {
    @AutoClose
    static final SmallServer SMALL = new SmallServer("stalled-readers", 256);

    private final List<Socket> readers = new ArrayList<>();

    @AfterEach
    void dropTheReaders() throws IOException {
        for (Socket reader : readers) {
            reader.close();
        }
    }

    @Tag("long")
    @Test
    void twoHundredStalledReadersLeaveTheServerToOthers() throws IOException {
        JsonObject run = largeRun();
        for (int i = 0; i < 200; i++) {
            stall("GET " + path(run) + "/events", "");
        }
        for (Socket reader : readers) {
            assertThat(new String(reader.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 200");
        }

        assertNothingIsHeldUp();
        assertThat(SMALL.server.log()).contains("the client that has not read for longest");
        assertCompleted(SMALL.run(say("Hello.")));
        assertThat(SMALL.api.follow(run).rest()).map(Event::id).isEqualTo(sequenceNumbers(run));
    }

    /** Each piece is flushed alone, which a server may do by blocking. */
    @Tag("long")
    @Test
    void aReaderThatStallsOnSmallEventsHoldsNothingUp() throws IOException {
        stall("POST /api/runs", """
                {"agent": "trickle", "input": "Go.", "sessionId": "api"}""");
        stall("POST /ag-ui/trickle", """
                {"threadId": "ag-ui", "runId": "1", "messages": [{"role": "user", "content": "Go."}]}""");
        eventually()
                .until(() -> SMALL.api
                                .get("/api/runs?agent=trickle&status=completed")
                                .list("runs")
                                .size()
                        == 2);

        assertNothingIsHeldUp();
    }

    @Test
    void aReaderThatPausesGetsEveryStoredEventOnce() {
        JsonObject run = largeRun();
        try (EventStream stream = SMALL.api.follow(run)) {
            Event first = stream.next("run.started");
            assertNothingIsHeldUp();

            assertThat(Stream.concat(Stream.of(first), stream.rest().stream()))
                    .map(Event::id)
                    .isEqualTo(sequenceNumbers(run));
        }
    }

    /** Its events have 5 MB, more than a socket's buffers hold. */
    private static JsonObject largeRun() {
        var fifty = call(IntStream.range(0, 50)
                .boxed()
                .flatMap(i -> Stream.of("fill", "{\"length\":100000}"))
                .toArray(String[]::new));
        JsonObject run = SMALL.run(fifty, say("Done."));
        assertCompleted(run);
        return run;
    }

    private static List<Long> sequenceNumbers(JsonObject run) {
        return SMALL.api.events(run).stream()
                .map(event -> event.getJsonNumber("seq").longValue())
                .toList();
    }

    /** On Liberty a write blocks, and keeps its own thread. It times out after a minute, so this does not wait that long. */
    private static void assertNothingIsHeldUp() {
        boolean writesBlock = System.getProperty("wildfly.home") == null;
        eventually()
                .atMost(Duration.ofSeconds(50))
                .untilAsserted(() -> assertThat(SMALL.server.jvm().stacks())
                        .hasSizeGreaterThan(10)
                        .flatMap(stack -> stack.lines().toList())
                        .filteredOn(frame -> frame.contains("dev.mortise.http."))
                        .allMatch(frame -> writesBlock && frame.matches(".*(NonBlockingOutput|FairExecutor).*")));
    }

    private void stall(String methodAndPath, String body) throws IOException {
        var socket = new Socket();
        readers.add(socket);
        socket.setReceiveBufferSize(4096);
        socket.setSoTimeout(120_000);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), SMALL.server.port()));
        socket.getOutputStream()
                .write(String.join(
                                "\r\n",
                                methodAndPath + " HTTP/1.1",
                                "Host: 127.0.0.1",
                                "Authorization: Bearer " + Server.TOKEN,
                                "Accept: text/event-stream",
                                "Content-Type: application/json",
                                "Content-Length: " + body.length(),
                                "",
                                body)
                        .getBytes(UTF_8));
    }
}
