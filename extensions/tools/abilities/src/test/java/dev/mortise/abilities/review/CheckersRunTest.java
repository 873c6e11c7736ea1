package dev.mortise.abilities.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.abilities.Bench;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.testing.TestServer;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CheckersRunTest {
    @RegisterExtension
    final TestServer server =
            Bench.server(ConfiguredSelfCheck.class).setting("mortise.abilities.self-check.agent", "plain");

    @Test
    void itsModelIsSentTheDraftAndTheConversationButItsEventsHoldNeither() {
        var checker = new AtomicReference<String>();
        server.model()
                .says("A rude draft.")
                .replies((request, context) -> {
                    checker.set(context.runId());
                    return ModelResponse.of("FAIL: Be kind.");
                })
                .says("Rest well.")
                .says("PASS");

        assertThat(Bench.run(server, "I have gout.").text()).isEqualTo("Rest well.");

        Run checking = server.runs().find(checker.get()).orElseThrow();
        assertThat(server.model().requests().get(1).messages().toString()).contains("gout", "rude");
        assertThat(server.events(checking).stream().map(RunEvent::data).toList().toString())
                .doesNotContain("gout", "rude");
    }
}
