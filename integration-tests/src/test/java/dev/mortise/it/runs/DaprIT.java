package dev.mortise.it.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;

/** The real SDK, against a double of the sidecar, or against the real ones in {@code -Ddapr.sidecars=HOST:PORT,HOST:PORT}. */
class DaprIT extends DistributedScheduling {
    private final Optional<String> real = Optional.ofNullable(System.getProperty("dapr.sidecars"));

    @AutoClose
    private final FakeSidecar sidecar = new FakeSidecar();

    @Override
    Map<String, String> scheduler(int node) {
        String address = real.map(both -> both.split(",", -1)[node]).orElse(sidecar.address());
        return Map.of(
                "mortise.scheduler",
                "dapr",
                "mortise.dapr.address",
                address,
                "mortise.dapr.api-key",
                FakeSidecar.TOKEN,
                "mortise.dapr.history",
                "10");
    }

    @Override
    void setEngineAway(boolean away) {
        assumeTrue(real.isEmpty(), "a real sidecar is not this test's to stop");
        sidecar.setAway(away);
    }

    @AfterEach
    void noWorkflowHasFailed() {
        assertThat(sidecar.failures()).isEmpty();
    }
}
