package dev.mortise.abilities.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.abilities.Bench;
import dev.mortise.api.Message;
import dev.mortise.api.Part;
import dev.mortise.api.ToolCall;
import dev.mortise.testing.TestServer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HistoryWindowTest {
    @RegisterExtension
    final TestServer server =
            Bench.server(HistoryWindow.class).setting("mortise.abilities.history-window.messages", "3");

    @Test
    void theWindowBeginsAtAUsersTurn() {
        server.model()
                .calls("echo", Map.of("text", "a", "times", 1))
                .says("one")
                .says("two")
                .says("three");
        Bench.run(server, "1");

        Bench.run(server, "2");
        assertThat(Bench.lastRequest(server).messages())
                .extracting(Message::text)
                .containsExactly("2");
        Bench.run(server, "3");
        assertThat(Bench.lastRequest(server).messages())
                .extracting(Message::text)
                .containsExactly("2", "two", "3");
    }

    @Test
    void aLongLiveTurnKeepsEveryPairAndHasItsOldResultsShortened() {
        IntStream.range(0, 4).forEach(round -> server.model().calls("echo", Map.of("text", "a", "times", 1_000)));
        server.model().says("Done.");
        Bench.run(server, "Go");

        List<Message> sent = Bench.lastRequest(server).messages();
        assertThat(sent.get(0).text()).isEqualTo("Go");
        assertThat(sent.stream()
                        .flatMap(message -> message.parts(Part.Result.class).stream())
                        .map(Part.Result::callId))
                .containsExactlyElementsOf(sent.stream()
                        .flatMap(message -> message.toolCalls().stream())
                        .map(ToolCall::id)
                        .toList());
        assertThat(server.model().toolResults())
                .extracting(result -> result.length() == 1_000)
                .containsExactly(false, false, true, true);
    }
}
