package dev.mortise.http.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Settings;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JsonBodyParserTest {
    @Test
    void aBodyMayHaveOneValueForEachKibibyteOfHeap() {
        var parser = new JsonBodyParser(Settings.of(Map.of()), 4 << 10);

        assertThat(parser.parse(UTF_8.encode("[{\"a\": 1}, 2]")).asJsonArray()).hasSize(2);
        assertThatThrownBy(() -> parser.parse(UTF_8.encode("[{\"a\": 1}, 2, []]")))
                .hasMessageContaining("more than 4 JSON values");
    }
}
