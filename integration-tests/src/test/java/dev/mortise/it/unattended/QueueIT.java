package dev.mortise.it.unattended;

import static dev.mortise.it.harness.Patience.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Server;
import jakarta.jms.JMSContext;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueueIT {
    private static final int MESSAGES = 150;

    @TempDir
    Path folder;

    @Test
    void eachMessageHasOneRunThoughBothSidesAreKilled() throws IOException {
        try (Broker broker = new Broker(folder).start();
                Server server = new Server("queue")
                        .settings(Map.of(
                                "mortise.jms.url",
                                broker.url,
                                "mortise.model.demo.provider",
                                "demo",
                                "mortise.default-model",
                                "demo"))
                        .drop("agents/claims.yaml", "triggers:\n  - name: inbox\n    queue: claims\n".getBytes(UTF_8))
                        .start()) {
            Supplier<List<JsonObject>> runs = () ->
                    server.client().get("/api/runs?trigger=inbox&limit=1000").list("runs");
            Supplier<String> trigger =
                    () -> server.client().get("/api/triggers").body();
            broker.use(context -> context.createProducer()
                    .send(context.createQueue("claims"), new byte[] {(byte) 0xFF})
                    .send(context.createQueue("claims"), Map.<String, Object>of("a", 1)));
            eventually()
                    .untilAsserted(() ->
                            assertThat(broker.count("DLQ")).as(trigger.get()).isEqualTo(2));

            send(broker, 0);
            eventually()
                    .pollInterval(Duration.ofMillis(10))
                    .until(() -> !runs.get().isEmpty());
            server.crashAndRestart();
            eventually().until(() -> runs.get().size() >= MESSAGES);

            send(broker, MESSAGES);
            eventually()
                    .pollInterval(Duration.ofMillis(10))
                    .until(() -> runs.get().size() > MESSAGES);
            broker.close();
            eventually().until(() -> trigger.get().contains("The broker cannot be read from"));
            broker.start();

            eventually()
                    .until(() -> broker.count("claims") == 0
                            && runs.get().size() >= 2 * MESSAGES
                            && runs.get().stream().noneMatch(run -> run.isNull("endedAt")));
            assertThat(runs.get())
                    .map(run -> run.getString("input"))
                    .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 2 * MESSAGES)
                            .mapToObj(n -> "Skade " + n + " på døra")
                            .toList());
            assertThat(broker.count("DLQ")).isEqualTo(2);
        }
    }

    /** In one transaction, so that they all arrive at once. */
    private static void send(Broker broker, int first) {
        broker.use(outer -> {
            try (JMSContext context = outer.createContext(JMSContext.SESSION_TRANSACTED)) {
                IntStream.range(first, first + MESSAGES)
                        .forEach(n -> context.createProducer()
                                .send(context.createQueue("claims"), "Skade " + n + " på døra"));
                context.commit();
                return true;
            }
        });
    }
}
