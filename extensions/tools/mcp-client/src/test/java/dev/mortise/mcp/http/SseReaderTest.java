package dev.mortise.mcp.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.mcp.http.SseReader.Event;
import dev.mortise.mcp.protocol.RequestFailure;
import java.io.ByteArrayInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SseReaderTest {
    private static SseReader of(String text) {
        return new SseReader(new ByteArrayInputStream(text.getBytes(UTF_8)), 60);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void readsEveryKindOfLineEndAndDropsAnUnfinishedEvent(String end) throws Exception {
        SseReader events = of("\uFEFFevent:endpoint\ndata: /a: b\n\n: hi\nid: 7\ndata: 你\ndata:  好\n\nid: 8\ndata: cut"
                .replace("\n", end));

        assertThat(events.next()).isEqualTo(new Event("endpoint", "/a: b"));
        assertThat(events.next()).isEqualTo(new Event("message", "你\n 好"));
        assertThat(events.next()).isNull();
        assertThat(events.lastId()).isEqualTo("7");
    }

    @Test
    void goesOnAfterAnEventThatIsTooLarge() throws Exception {
        SseReader events =
                of("data: " + "x".repeat(100) + "\ndata: rest\n\n" + ": ping\n".repeat(50) + "data: next\n\n");

        assertThatThrownBy(events::next).isInstanceOf(RequestFailure.class);
        assertThat(events.next()).isEqualTo(new Event("message", "next"));
    }
}
