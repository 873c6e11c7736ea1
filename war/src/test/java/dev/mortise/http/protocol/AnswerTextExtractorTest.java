package dev.mortise.http.protocol;

import static dev.mortise.http.output.JsonObjects.object;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.RunEvent;
import jakarta.json.JsonObject;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnswerTextExtractorTest {
    private final StringBuilder read = new StringBuilder();
    private final AnswerTextExtractor text = new AnswerTextExtractor(
            true, (piece, begins) -> read.append(begins ? "|" : "").append(piece));

    record Event(String runId, long seq, String type, Instant time, JsonObject data) implements RunEvent {}

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            round0 0 ab, round0 2 cd                 ; |abcd
            round0 0 ab, round0 0 a, round0 1 bcd    ; |abcd
            round0 0 ab, round0 0 a, round0 1 X      ; |ab|aX
            round0 0 ab, round0 4 ef, round0 0 abcdef; |abcdef
            round0 0 ab, round1 0 ab                 ; |ab|ab
            round0/call0/round0 0 delegate           ; ''
            """)
    void aRetryRepeatsNothingAGapIsFilledAndOthersAreNotHeard(String deltas, String expected) {
        for (String delta : deltas.split(", ", -1)) {
            String[] words = delta.split(" ", -1);
            text.accept(new Event(
                    "",
                    0,
                    "text.delta",
                    Instant.EPOCH,
                    object("step", words[0], "offset", Integer.parseInt(words[1]), "text", words[2])));
        }

        assertThat(read).hasToString(expected);
    }
}
