package dev.mortise.it.protocols;

import static dev.mortise.it.harness.Patience.eventually;
import static dev.mortise.scripted.Reply.call;
import static dev.mortise.scripted.Reply.say;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Client;
import dev.mortise.it.harness.Distribution;
import dev.mortise.it.harness.Shared;
import dev.mortise.scripted.Script;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The A2A client, against an agent that the JavaScript SDK serves. That answers its first call with a 503. */
@Tag("services")
class RemoteAgentIT {
    private static final Path LOG = Distribution.newFolder("remote-agent").resolve("log");
    private static Process remote;

    private final Client admin = Shared.admin();

    @BeforeAll
    static void start() throws IOException {
        remote = new ProcessBuilder(
                        "node",
                        "src/test/js/protocols/remote-agent.js",
                        String.valueOf(Shared.REMOTE_AGENT_PORT),
                        "remote-secret")
                .redirectErrorStream(true)
                .redirectOutput(LOG.toFile())
                .start();
        Shared.server()
                .drop("agents/herald.yaml", "delegates: [shouter]".getBytes(UTF_8))
                .drop("agents/crier.yaml", "agents: [shouter]\nrouter: sequence".getBytes(UTF_8));
        eventually().untilAsserted(() -> assertThat(LOG).content().contains("listening"));
        eventually().untilAsserted(() -> assertThat(Shared.admin().agents()).contains("herald", "crier"));
    }

    @AfterAll
    static void stop() {
        remote.destroy();
    }

    @Test
    void itIsADelegateWithinTheCallersTrace() {
        Script script = Shared.model().script(call("shouter", "{\"input\":\"hear ye\"}"), say("Done."));

        JsonObject run = admin.run("herald", script.input());

        assertThat(script.request(1).results()).containsExactly("HEAR YE");
        assertThat(LOG).content().contains(run.getString("traceId"));
    }

    @Test
    void itIsAMemberOfANetwork() {
        assertThat(admin.run("crier", "hear ye").getString("output")).isEqualTo("HEAR YE");
    }

    @Test
    void itsQuestionIsAWait() {
        JsonObject waiting = admin.run("shouter", "Ask me");
        assertThat(waiting.getJsonArray("waits").getJsonObject(0).getString("prompt"))
                .isEqualTo("ASK ME");

        admin.answer(waiting, "this one").expect(200);

        assertThat(admin.ended(waiting).getString("output")).isEqualTo("THIS ONE");
    }

    @Test
    void itsFailureIsNoAnswer() {
        assertThat(admin.run("shouter", "Fail now").getJsonObject("error").getString("message"))
                .contains("failed", "FAIL NOW");
    }

    @Test
    void itsReplyMayHaveSixteenMebibytes() {
        assertThat(admin.run("shouter", "Pad 16700000").getString("output")).isEqualTo("PAD 16700000");
        assertThat(admin.run("shouter", "Pad 16800000").getJsonObject("error").getString("message"))
                .contains("at most 16 MiB");
    }
}
