package dev.mortise.it.benchmark;

import static dev.mortise.it.benchmark.Stand.medianMillis;
import static dev.mortise.it.benchmark.Stand.report;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Client;
import dev.mortise.it.harness.Issuer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** More work than a provider or the server can take at once, all of which must complete. */
@Tag("benchmark")
class PressureBenchmarkIT {
    private static final Map<String, String> TALK = Map.of("agent", "talker", "input", "Talk.");

    private final Issuer issuer = new Issuer();

    @Test
    void aBurstThroughALimitedProvider() throws IOException {
        try (var stand = standWith("-Xmx512m")) {
            stand.backend.callsPerSecond = 20;

            double seconds = stand.burst(stand.api, 500, TALK);

            assertThat(stand.backend.answers).hasValue(500);
            report(
                    "500 runs on a provider that takes 20 a second",
                    "%.1f s, or %.2f times the least | %.3f calls a run",
                    seconds,
                    seconds / 24,
                    stand.backend.requests.get() / 500.0);
        }
    }

    /** The flood ignores {@code Retry-After}, and first meets the limit on steps and then the provider's. */
    @Test
    void aLightUserBesideAFlood() throws IOException {
        try (var stand = standWith("-Xmx512m")) {
            Client light = stand.api.as(issuer.token("light", "mortise-user"));
            Client greedy = stand.api.as(issuer.token("greedy", "mortise-user"));
            Runnable run = () ->
                    assertThat(light.post("/api/runs?wait=170", TALK).body()).contains("\"completed\"");
            stand.times(300, 4, run);
            stand.backend.delay = Duration.ofMillis(500);
            double idle = medianMillis(11, run);
            for (int limit : List.of(Integer.MAX_VALUE, 20)) {
                stand.backend.callsPerSecond = limit;
                var flood = CompletableFuture.supplyAsync(
                        () -> stand.busy(
                                25,
                                () -> assertThat(greedy.post("/api/runs?wait=0", TALK)
                                                .status())
                                        .isIn(202, 429)),
                        task -> new Thread(task).start());
                medianMillis(5, run);
                double beside = medianMillis(15, run);
                report(
                        "A light user, with calls of 500 ms and " + (limit == 20 ? "20 a second" : "no limit"),
                        "idle %.0f ms | beside a flood of %,.0f/s %.0f ms",
                        idle,
                        flood.join().rate(),
                        beside);
            }
        }
    }

    @Test
    @Timeout(value = 15, unit = TimeUnit.MINUTES)
    void aBurstOnAColdServerWithALargeHeap() throws IOException {
        try (var stand = standWith("-Xmx6g")) {
            stand.backend.delay = Duration.ofSeconds(24);

            double seconds = stand.burst(stand.api, 19_000, TALK);

            assertThat(stand.backend.answers.get()).isGreaterThanOrEqualTo(19_000);
            report(
                    "19,000 runs on a cold server with 6 GB, 24 s a call",
                    "%.1f s | %,d calls | at most %,d at once | peak memory %,d MiB",
                    seconds,
                    stand.backend.requests.get(),
                    stand.backend.mostOpen.get(),
                    stand.server.jvm().peakResidentMebibytes());
        }
    }

    private Stand standWith(String heap) throws IOException {
        return new Stand(server -> server.settings(issuer.settings()).environment("JVM_ARGS", heap));
    }
}
