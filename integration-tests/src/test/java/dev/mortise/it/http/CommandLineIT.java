package dev.mortise.it.http;

import static dev.mortise.it.http.Desk.ADMIN;
import static dev.mortise.it.http.Desk.script;
import static dev.mortise.it.http.Desk.unique;
import static dev.mortise.scripted.Reply.call;
import static dev.mortise.scripted.Reply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.ModuleJar;
import dev.mortise.it.harness.Server;
import dev.mortise.it.harness.Shared;
import dev.mortise.scripted.Reply;
import dev.mortise.scripted.Script;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineIT {
    @TempDir
    Path folder;

    @Test
    void helpListsTheCommandsAndAWrongOneIsAUsageError() {
        assertThat(mortise("--help").expect(0)).contains("run", "chat", "runs", "modules", "token", "Exit codes");
        assertThat(mortise("run", "--help").expect(0)).contains("--examples");
        assertThat(mortise("chta").errors(2)).contains("chat");
        assertThat(mortise().errors(2)).contains("subcommand");
    }

    @Test
    void chatStreamsShowsToolsAndAsksForWhatTheRunNeeds() {
        Script script = Shared.model()
                .script(
                        call("desk_refund", "{\"order\":\"17\"}"),
                        call("desk_book", "{}"),
                        call("desk_nap", "{}"),
                        say("都好了 \u001b[2J."));
        Script next = Shared.model().script(say("Bye."));

        Outcome chat = Outcome.of(
                Shared.server().command("chat", "desk"), script.input(), "perhaps", "y", "many", "3", "", next.input());

        assertThat(chat.expect(0))
                .containsSubsequence(
                        "-> desk_refund {\"order\":\"17\"}",
                        "<- desk_refund refunded 17",
                        "3 seats",
                        "都好了 [2J.",
                        "Bye.")
                .containsOnlyOnce("都好了")
                .doesNotContain("\u001b");
        assertThat(chat.err()).contains("Allow desk_refund {\"order\":\"17\"}? [y/n]", "How many seats?");
        assertThat(next.request(0).texts("user")).containsExactly(script.input(), next.input());
    }

    @Test
    void aPersonIsExportedAndErased() {
        var leaver = new Owner();

        assertThat(json(mortise("users", "export", leaver.name).expect(0))
                        .getJsonArray("runs")
                        .toString())
                .contains(leaver.secret);
        assertThat(mortise("users", "erase", leaver.name, "--subject", "another")
                        .errors(1))
                .contains("Nobody with that subject");
        assertThat(mortise("users", "erase", leaver.name).expect(0))
                .contains("runs 1, cancelled 1, sessions 1, signals 0, files 1, storage 1");

        assertThat(mortise("users", "export", leaver.name).expect(0)).doesNotContain(leaver.secret);
        assertThat(Desk.ADMIN.get("/api/audit").list("entries"))
                .filteredOn(entry -> entry.toString().contains(leaver.name))
                .extracting(entry -> entry.getString("action"))
                .containsExactly("user.exported", "user.erased", "user.exported");
    }

    @Test
    void chatsExitCodeTellsHowTheRunEnded() {
        assertThat(mortise("chat", "desk", script(say("Hello."))).expect(0)).isEqualToNormalizingNewlines("Hello.\n");
        assertThat(mortise("chat", "desk", script(Reply.error(400))).errors(1)).contains("failed");
        assertThat(mortise("chat", "desk", script(call("desk_book", "{}"))).errors(4))
                .contains("still waiting");
        assertThat(mortise("chat", "dusk").errors(1)).contains("no agent 'dusk'", "desk");
    }

    @Test
    void chatPrintsOneEventALineAsJson() {
        String printed =
                mortise("chat", "desk", "--json", script(say("Hello."))).expect(0);

        assertThat(printed.lines().map(line -> json(line).getString("type")))
                .startsWith("run.started")
                .contains("text.delta")
                .endsWith("run.ended");
    }

    @Test
    void runsAreListedShownAndCancelled() {
        JsonObject run = ADMIN.start("desk", script(Reply.hang()));
        String id = run.getString("id");

        assertThat(mortise("runs", "--session", run.getString("sessionId")).expect(0))
                .contains("STATUS", id, "running")
                .hasLineCount(2);
        assertThat(mortise("runs", "cancel", id).expect(0)).contains("cancelled");
        assertThat(json(mortise("runs", "show", id, "--json").expect(0))).isEqualTo(ADMIN.settled(run));
        assertThat(mortise("runs", "retry", id).errors(1)).contains("failed");
        assertThat(mortise("runs", "--status", "dne").errors(1)).contains("completed");
    }

    @Test
    void modulesAreInstalledListedAndRemoved() throws IOException {
        Path jar = Files.write(
                folder.resolve("my module.jar"),
                ModuleJar.named("from-the-shell")
                        .sources("package shell; public class Empty {}")
                        .bytes());

        assertThat(mortise("modules", "install", jar.toString()).expect(0)).contains("from-the-shell 1.0.0 is active");
        assertThat(mortise("modules").expect(0)).containsPattern("from-the-shell +1.0.0 +active");
        assertThat(json(mortise("modules", "list", "--json").expect(0))).containsKey("modules");
        mortise("modules", "remove", "from-the-shell").expect(0);
        assertThat(mortise("modules", "install", Files.writeString(jar, "text").toString())
                        .errors(1))
                .contains("JAR");
        assertThat(mortise("modules", "install", "absent.jar").errors(1)).contains("absent.jar");
    }

    @Test
    void aWrongTokenAndAnAbsentServerAreToldApart() {
        ProcessBuilder wrongToken = Shared.server().command("runs");
        wrongToken.environment().put("MORTISE_TOKEN", unique());

        assertThat(Outcome.of(wrongToken).errors(1)).contains("refused the token");
        assertThat(mortise("runs", "--url", "http://127.0.0.1:" + Server.freePort())
                        .errors(3))
                .contains("mortise run")
                .hasLineCount(1);
    }

    private static Outcome mortise(String... words) {
        return Outcome.of(Shared.server().command(words));
    }

    private static JsonObject json(String text) {
        return Json.createReader(new StringReader(text)).readObject();
    }
}
