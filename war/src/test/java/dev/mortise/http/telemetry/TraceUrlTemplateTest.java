package dev.mortise.http.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Settings;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TraceUrlTemplateTest {
    static TraceUrlTemplate link(String url) {
        return TraceUrlTemplate.of(Settings.of(Map.of("mortise.trace-url", url)));
    }

    @Test
    void onlyAWebAddressWithAPlaceForTheIdIsAccepted() {
        assertThat(link("https://traces.example/#/t/{traceId}?full").template()).isPresent();
        assertThat(TraceUrlTemplate.of(Settings.of(Map.of())).template()).isEmpty();
        for (String wrong : List.of("javascript:go('{traceId}')", "http://traces.example/", "/traces/{traceId}")) {
            assertThatThrownBy(() -> link(wrong)).hasMessageContainingAll("mortise.trace-url", wrong);
        }
    }
}
