package dev.mortise.testing.hotel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.mortise.api.Run;
import dev.mortise.api.RunRequest;
import dev.mortise.api.ToolSpec;
import dev.mortise.api.User;
import dev.mortise.testing.TestServer;
import jakarta.annotation.Resource;
import jakarta.validation.ConstraintViolationException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HotelTest {
    private static final Map<String, ?> ANN = Map.of("guest", "Ann", "room", 7);

    @RegisterExtension
    final TestServer server = TestServer.scanning(Bookings.class)
            .agents(Path.of("src/test/resources/agents"))
            .resource("hotel/rooms", 20)
            .setting("rates/mp-rest/url", "http://127.0.0.1:1");

    @Test
    void aCrashAfterTheCommitGivesTheRecordedResultAndBooksOnce() {
        server.model().calls("book", ANN).says("Booked.");
        server.crashIn("book");

        Run run = server.run("reception", "Book room 7 for Ann.");
        server.restart();

        assertThat(server.settled(run).text()).isEqualTo("Booked.");
        assertThat(server.model().toolResults()).singleElement().asString().contains("\"id\":1", "\"guest\":\"Ann\"");
        assertThat(server.get(Bookings.class).bookings()).isOne();
    }

    @Test
    void theRecordedResultOfAToolThatIsNotIdempotentIsAsTheCommitLeftIt() {
        server.model().calls("hold", Map.of("ending", "changes")).says("Held.");
        server.crashIn("hold");

        Run run = server.run("reception", "Hold a room.");
        server.restart();
        server.settled(run);

        assertThat(server.model().toolResults()).singleElement().asString().contains("\"room\":2", "\"version\":1");
        assertThat(server.get(Bookings.class).bookings()).isOne();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            retryable  | The printer is jammed. | 1
            marked     | Only a preview.        | 0
            marked     | nothing that it wrote  | 0
            stream     | ["first","second"]     | 1
            unwritable | hold                   | 0
            """)
    void aCallThatHasCommittedIsNotRetriedAndOneThatCannotBeRecordedRollsBack(
            String ending, String told, long bookings) {
        assertThat(told("hold", Map.of("ending", ending))).contains(told);
        assertThat(server.get(Bookings.class).bookings()).isEqualTo(bookings);
    }

    @Test
    void aToolThatAsksCommitsEachTimeItRuns() {
        server.model().calls("hold", Map.of("ending", "asks")).says("Held.");

        server.answer(server.run("reception", "Hold a room."), "Bo");

        assertThat(server.model().toolResults()).containsExactly("Bo");
        assertThat(server.get(Bookings.class).bookings()).isEqualTo(2);
    }

    @Test
    void theModelIsToldWhichConstraintAnArgumentOrAnEntityBreaks() {
        assertThat(told("book", Map.of("guest", "Ann", "room", 21)))
                .isEqualTo("The arguments are not valid: room is no room of this hotel.");
        assertThat(told("book", Map.of("guest", "Ann-Charlotte", "room", 7)))
                .isEqualTo("A value is not valid: guest size must be between 0 and 10.");
        assertThat(server.get(Bookings.class).bookings()).isZero();
    }

    @Test
    void aToolWithRolesExistsOnlyForThoseWhoHaveOne() {
        told("book", ANN);
        server.model()
                .calls("cancel_all", Map.of())
                .says("No.")
                .calls("cancel_all", Map.of())
                .says("Yes.");

        server.settled(server.runs().as(User.of("ann")).start(RunRequest.of("reception", "Cancel all.")));
        assertThat(server.model().requests().get(2).tools())
                .extracting(ToolSpec::name)
                .contains("book")
                .doesNotContain("cancel_all");
        assertThat(server.get(Bookings.class).bookings()).isOne();

        server.settled(server.runs().as(User.of("bo", "manager")).start(RunRequest.of("reception", "Cancel all.")));
        assertThat(server.get(Bookings.class).bookings()).isZero();
    }

    @Test
    void aRestClientsAnswerIsValidatedAndATimeoutClosesItsConnection() throws IOException {
        var hungUp = new AtomicBoolean();
        HttpServer rates = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        rates.createContext("/rooms/", exchange -> {
            String room = exchange.getRequestURI().getPath().substring("/rooms/".length());
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, 0);
            try (OutputStream body = exchange.getResponseBody()) {
                while (room.equals("13")) {
                    body.write(' ');
                    body.flush();
                    LockSupport.parkNanos(20_000_000);
                }
                body.write(("{\"euros\": " + room + "}").getBytes(UTF_8));
            } catch (IOException e) {
                hungUp.set(true);
            }
        });
        rates.start();
        server.setting(
                "rates/mp-rest/url", "http://127.0.0.1:" + rates.getAddress().getPort());
        try {
            assertThat(server.get(Prices.class).rate(90)).isEqualTo(80);
            assertThatThrownBy(() -> server.get(Prices.class).rate(0)).isInstanceOf(ConstraintViolationException.class);

            assertThat(told("rate", Map.of("room", 13))).contains("rate");
            await().untilTrue(hungUp);
        } finally {
            rates.stop(0);
        }
    }

    @Test
    void aResourceThatTheTestHasNotGivenFailsIt() {
        TestServer bare = TestServer.of(Lobby.class);

        assertThatThrownBy(bare::runs).hasMessageContaining("no resource 'hotel/rooms'");
    }

    static class Lobby {
        @Resource(lookup = "hotel/rooms")
        Integer rooms;
    }

    private String told(String tool, Map<String, ?> arguments) {
        server.model().calls(tool, arguments).says("Done.");
        server.run("reception", "Please.");
        return server.model().toolResults().get(0);
    }
}
