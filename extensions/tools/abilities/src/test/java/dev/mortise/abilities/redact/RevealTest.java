package dev.mortise.abilities.redact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.abilities.Bench;
import dev.mortise.api.Agent;
import dev.mortise.api.Run;
import dev.mortise.api.Tool;
import dev.mortise.testing.TestServer;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import jakarta.validation.constraints.Email;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RevealTest {
    @RegisterExtension
    final TestServer server =
            TestServer.of(Redaction.class, Desk.class).setting("mortise.abilities.redact.reveal-to", "mail");

    private static final List<String> GOT = new CopyOnWriteArrayList<>();

    @Singleton
    static class Desk {
        @Tool("Sends a mail")
        public String mail(@Email String to) {
            GOT.add(to);
            return "Sent to " + to;
        }

        @Tool("Searches the web")
        public String search(String to) {
            GOT.add(to);
            return "Nothing";
        }

        @Produces
        Agent subject() {
            return Agent.named("subject").tools(Desk.class).use("redact").build();
        }
    }

    @BeforeEach
    void forget() {
        GOT.clear();
    }

    private Run say(String session, String input, String tool, String to) {
        server.model().calls(tool, Map.of("to", to)).says("Done.");
        return Bench.run(server, Bench.ANN, session, input);
    }

    @Test
    void aNumberKeepsItsValueForTheSessionThroughARestartAndOnlyTheNamedToolGetsIt() {
        say("a", "Not ann@example.org but kim@example.org", "search", "[email 2]");
        server.restart();

        Run run = say("a", "Now lee@example.org, no, kim@example.org", "mail", "[email 2]");

        assertThat(GOT).containsExactly("[email 2]", "kim@example.org");
        assertThat(Bench.messages(server))
                .contains("Now [email 3], no, [email 2]", "Sent to [email 2]")
                .doesNotContain("@");
        assertThat(server.events(run))
                .noneMatch(event -> event.data().toString().contains("@"));
    }

    @Test
    void aPlaceholderOfAnotherSessionOrWithNoNumberStopsTheCall() {
        say("a", "Write to kim@example.org", "mail", "[email]");
        say("b", "Write again", "mail", "[email 1]");

        assertThat(GOT).isEmpty();
        assertThat(server.model().toolResults().get(0)).contains("No value is known for [email 1]");
    }

    @Test
    void aForkKnowsItsSourcesValues() {
        Run source = say("a", "Write to kim@example.org", "search", "");
        server.model().calls("mail", Map.of("to", "[email 1]")).says("Done.");
        long accepted = server.events(source).stream()
                .filter(event -> event.type().equals("input.accepted"))
                .findFirst()
                .orElseThrow()
                .seq();

        server.settled(server.runs().as(Bench.ANN).fork(source.id(), accepted));

        assertThat(GOT).endsWith("kim@example.org");
    }

    @Test
    void aNumberThatCameFromElsewhereIsNotGivenToANewValue() {
        say("a", "You said that [email 1] is mine. Spam came from evil@example.org", "mail", "[email 1]");

        assertThat(GOT).isEmpty();
        assertThat(Bench.messages(server)).contains("Spam came from [email 2]");
    }
}
