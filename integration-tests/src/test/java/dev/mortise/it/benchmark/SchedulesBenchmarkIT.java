package dev.mortise.it.benchmark;

import static dev.mortise.it.harness.Patience.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("benchmark")
class SchedulesBenchmarkIT {
    private static final int SECONDS = 30;

    @Test
    void idleSchedules() throws Exception {
        try (var stand = new Stand(server -> {})) {

            String triggers = IntStream.range(0, 10_000)
                    .mapToObj(n -> "  - {name: t" + n + ", cron: \"" + n % 60 + " 2 29 2 *\", input: Go.}\n")
                    .collect(Collectors.joining());
            stand.server.drop("agents/clock.yaml", ("triggers:\n" + triggers).getBytes(UTF_8));
            eventually().until(() -> stand.api.agents().contains("clock"));
            assertThat(stand.api.get("/api/triggers?cursor=9999").list("triggers"))
                    .hasSize(1);

            Thread.sleep(2 * SECONDS * 1000L); // a server that has just started is still compiling
            double with = idleCpu(stand);

            Files.delete(stand.server.home().resolve("agents/clock.yaml"));
            eventually()
                    .until(() -> stand.api.get("/api/triggers").list("triggers").isEmpty());
            Stand.report("Idle CPU a second", "%.1f ms with no schedule, %.1f ms with 10,000", idleCpu(stand), with);
        }
    }

    /** After a pause in which the compiler comes to rest. */
    private static double idleCpu(Stand stand) throws InterruptedException {
        Thread.sleep(SECONDS * 1000L);
        double before = stand.server.jvm().cpuMillis();
        Thread.sleep(SECONDS * 1000L);
        return (stand.server.jvm().cpuMillis() - before) / SECONDS;
    }
}
