package dev.mortise.models.common.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RateLimitHeadersTest {
    static Optional<RateLimitHeaders> read(String pattern, String limit, String remaining, String reset) {
        return RateLimitHeaders.in(HttpHeaders.of(
                Map.of(
                        pattern.replace("*", "limit"),
                        List.of(limit),
                        pattern.replace("*", "remaining"),
                        List.of(remaining),
                        pattern.replace("*", "reset"),
                        List.of(reset)),
                (name, value) -> true));
    }

    @ParameterizedTest
    @CsvSource({"1s, 1000", "6m0s, 360000", "120ms, 120", "1h2m3.5s, 3723500", "8.64s, 8640"})
    void openAiGivesALength(String reset, long millis) {
        assertThat(read("X-RateLimit-*-Requests", "60", "59", reset))
                .contains(new RateLimitHeaders(60, 59, Duration.ofMillis(millis)));
    }

    @Test
    void anthropicGivesATime() {
        String reset = Instant.now().plusSeconds(600).toString();

        assertThat(read("anthropic-ratelimit-requests-*", "50", "0", reset)
                        .orElseThrow()
                        .resetsIn())
                .isBetween(Duration.ofSeconds(500), Duration.ofSeconds(600));
    }

    @ParameterizedTest
    @CsvSource({"-1, -1, 1s", "60, many, 1s", "60, 59, soon", "60, 59, 12:00", "60, 59, ''", "60, 59, 99999999h"})
    void whatMakesNoSenseCountsAsNothing(String limit, String remaining, String reset) {
        assertThat(read("x-ratelimit-*-requests", limit, remaining, reset)).isEmpty();
    }
}
