package dev.mortise.abilities.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.abilities.Bench;
import dev.mortise.api.Run;
import dev.mortise.api.Storage;
import dev.mortise.testing.TestServer;
import jakarta.json.JsonValue;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class UserMemoryTest {
    @RegisterExtension
    final TestServer server = Bench.server(UserMemory.class);

    @Test
    void matchesAreRecalledFirstAndTheNewestFillTheRest() {
        server.setting("mortise.abilities.memory.recall", "2");
        save("Is allergic to peanuts", "Lives in Oslo", "Plays chess");
        server.model().says("No.");
        Bench.run(server, Bench.ANN, "later", "Is there a peanut in it?");

        assertThat(Bench.reminder(server))
                .containsSubsequence("2 of 3", "peanuts", "chess")
                .doesNotContain("Oslo");
    }

    @Test
    void aFactThatIsSavedChangesNothingThatTheModelHasBeenSent() {
        server.model()
                .calls("memory_save_fact", Map.of("fact", "Lives in Oslo"))
                .calls("memory_save_fact", Map.of("fact", "Plays chess"))
                .says("Saved.");

        Bench.run(server, "Remember.");

        assertThat(server.model().requests()).hasSize(3);
        assertThat(Bench.requestsOnlyGrew(server)).isTrue();
    }

    @Test
    void anotherUserCanNeitherRecallNorForgetAFact() {
        save("Lives in Oslo");
        server.model()
                .calls("memory_recall_facts", Map.of("query", "Oslo"))
                .calls("memory_forget_fact", Map.of("id", idOf("Lives in Oslo")))
                .says("Nothing.");
        Bench.run(server, Bench.BOB, "chat", "Where do I live?");

        assertThat(Bench.reminder(server)).doesNotContain("Oslo");
        assertThat(server.model().toolResults())
                .satisfiesExactly(
                        found -> assertThat(found).startsWith("Nothing"),
                        forgotten -> assertThat(forgotten).contains("No fact"));
        assertThat(stored()).hasSize(1);
    }

    @Test
    void aFactIsSavedOnceAndForgottenOnceThroughCrashes() {
        server.model()
                .calls("memory_save_fact", Map.of("fact", "Lives in Oslo"))
                .calls("memory_save_fact", Map.of("fact", " lives in  OSLO"))
                .says("Saved.");
        finishAfterCrashIn("memory_save_fact");
        assertThat(stored()).hasSize(1);

        server.model()
                .calls("memory_forget_fact", Map.of("id", idOf("Lives in Oslo")))
                .says("Gone.");
        finishAfterCrashIn("memory_forget_fact");
        assertThat(server.model().toolResults()).last().isEqualTo("Forgotten.");
        assertThat(stored()).isEmpty();
    }

    @Test
    void aPlaceholderIsRememberedWithoutItsNumber() {
        save("Her address is [email 1]");

        assertThat(stored().toString()).contains("Her address is [email]");
    }

    @Test
    void aFullMemoryRefusesNewFactsAndLosesNone() {
        server.setting("mortise.abilities.memory.max-facts", "2");
        save("one", "two", "three", "one", "x".repeat(1_001));

        assertThat(server.model().toolResults())
                .extracting(result -> result.startsWith("Remembered"))
                .containsExactly(true, true, false, true, false);
        assertThat(stored()).hasSize(2);
    }

    private void finishAfterCrashIn(String tool) {
        server.crashIn(tool);
        Run run = Bench.run(server, "Go");
        server.restart();
        assertThat(server.settled(run).status()).isEqualTo(Run.Status.COMPLETED);
    }

    private void save(String... facts) {
        Stream.of(facts).forEach(fact -> server.model().calls("memory_save_fact", Map.of("fact", fact)));
        server.model().says("Saved.");
        Bench.run(server, "Remember");
    }

    private Map<String, JsonValue> stored() {
        return server.get(Storage.class).of(Bench.ANN).list("");
    }

    private static String idOf(String fact) {
        return RememberedFact.of(fact, Instant.EPOCH).id();
    }
}
