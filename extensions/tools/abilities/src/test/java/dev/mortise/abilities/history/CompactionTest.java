package dev.mortise.abilities.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.abilities.Bench;
import dev.mortise.api.Failure;
import dev.mortise.api.Message;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Run;
import dev.mortise.testing.TestServer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CompactionTest {
    private static final String LONG = "word ".repeat(100);
    private final Failure tooLong = Failure.permanent(Failure.CONTEXT_TOO_LONG, "Too long.");

    @RegisterExtension
    final TestServer server = Bench.server(Compaction.class);

    @Test
    void theSummaryIsMadeOnceThroughACrashAndServesLaterRuns() {
        server.setting("mortise.abilities.history.context-tokens", "1000");
        talk(2);
        server.model().says("They spoke of words.").crashes().says("third").says("fourth");
        Run run = Bench.run(server, "3 " + LONG + LONG);
        server.restart();

        assertThat(server.settled(run).usage().modelCalls()).isEqualTo(2);
        assertThat(server.settled(run).state()).isEmpty();
        assertThat(Bench.run(server, "4").text()).isEqualTo("fourth");
        assertThat(summaryRequests())
                .singleElement()
                .asString()
                .contains("user: 1 word", "user: 2 word")
                .doesNotContain("user: 3");
        assertThat(Bench.lastRequest(server).messages())
                .extracting(message -> message.text().substring(0, 1))
                .containsExactly("A", "3", "t", "4");
        assertThat(Bench.lastRequest(server).messages().get(0).text()).endsWith("They spoke of words.");
    }

    @Test
    void whenTheModelRefusesTheRequestItIsCompactedAndMadeAgain() {
        talk(2);
        server.model().fails(tooLong);
        modelThatHolds(500, 20);

        assertThat(Bench.run(server, "3").text()).isEqualTo("short");
        int summaries = summaryRequests().size();
        assertThat(Bench.run(server, "4").usage().modelCalls()).isEqualTo(1);
        assertThat(summaryRequests()).hasSize(summaries).isNotEmpty();
        assertThat(Bench.lastRequest(server).messages())
                .extracting(Message::text)
                .endsWith("3", "short", "4")
                .hasSize(4);
    }

    @Test
    void aSessionManyTimesTheModelsContextIsSummedUpInPiecesThatFit() {
        talk(12);
        modelThatHolds(600, 60);

        assertThat(Bench.run(server, "Last").text()).isEqualTo("short");
        assertThat(String.join("", summaryRequests())).contains("user: 1 word", "user: 12 word", "The summary so far");
    }

    @Test
    void aLaterSummaryTakesInTheEarlierOne() {
        server.setting("mortise.abilities.history.context-tokens", "1000");
        modelThatHolds(1_000, 40);
        IntStream.range(0, 12)
                .forEach(turn ->
                        assertThat(Bench.run(server, "汉字".repeat(70)).text()).isEqualTo("short"));

        assertThat(summaryRequests()).hasSizeBetween(2, 4).last().asString().contains("A summary of the conversation");
        assertThat(server.model().requests()).allMatch(request -> TokenEstimator.of(request) <= 1_000);
    }

    @Test
    void aLiveTurnThatIsTooLongHasItsOldestResultsShortened() {
        server.setting("mortise.abilities.history.context-tokens", "1200");
        IntStream.range(0, 3).forEach(round -> server.model().calls("echo", Map.of("text", "a", "times", 2_000)));
        server.model().says("Done.");

        assertThat(Bench.run(server, "Go").text()).isEqualTo("Done.");
        assertThat(server.model().toolResults())
                .extracting(result -> result.length() == 2_000)
                .containsExactly(false, false, true);
        assertThat(TokenEstimator.of(Bench.lastRequest(server))).isLessThanOrEqualTo(900);
    }

    @Test
    void anInputThatCannotFitFailsWithTheModelsReasonAndTheSessionGoesOn() {
        modelThatHolds(600, 40);

        assertThat(Bench.run(server, LONG.repeat(8)).error().orElseThrow().code())
                .isEqualTo(Failure.CONTEXT_TOO_LONG);
        assertThat(Bench.run(server, "Shorter").text()).isEqualTo("short");
    }

    private void talk(int turns) {
        for (int turn = 1; turn <= turns; turn++) {
            server.model().says(LONG);
            Bench.run(server, turn + " " + LONG);
        }
    }

    private void modelThatHolds(int tokens, int calls) {
        IntStream.range(0, calls)
                .forEach(call -> server.model().replies((request, context) -> {
                    if (TokenEstimator.of(request) > tokens) {
                        throw tooLong;
                    }
                    return ModelResponse.of("short");
                }));
    }

    private List<String> summaryRequests() {
        return server.model().requests().stream()
                .filter(request -> request.instructions().get(0).startsWith("Summarise"))
                .map(request -> request.messages().get(0).text())
                .toList();
    }
}
