package dev.mortise.it.console;

import static dev.mortise.scripted.Reply.call;
import static dev.mortise.scripted.Reply.say;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Answer;
import dev.mortise.it.harness.Distribution;
import dev.mortise.it.harness.ModuleJar;
import dev.mortise.it.harness.Npm;
import dev.mortise.it.harness.Patience;
import dev.mortise.it.harness.Shared;
import dev.mortise.scripted.Reply;
import dev.mortise.scripted.Script;
import dev.mortise.scripted.ScriptedServer;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConsoleIT {
    private static final String HOSTILE = """
            **Bold** and a [link](javascript:alert(1)), ![pixel](http://localhost/pixel.png)

            <img src=x onerror="alert(1)"><script>alert(1)</script>""";

    @ParameterizedTest
    @ValueSource(strings = {"/", "/index.html", "/ui/main.js", "/ui/vendor/purify.es.mjs"})
    void itsFilesNeedNoTokenAndComeWithAStrictPolicy(String path) {
        Answer answer = Shared.admin().without("Authorization").get(path);

        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.header("Content-Security-Policy"))
                .startsWith("default-src 'none';")
                .doesNotContain("unsafe");
    }

    @Test
    @Tag("services")
    void itsCodePassesTheLinterAndTheTypeChecker() {
        Npm.succeed(Map.of(), "npm", "run", "check");
    }

    /** The tests are in {@code console.test.js}. They leave a screenshot of each view in {@code target/screenshots}. */
    @Test
    @Tag("services")
    void itWorksInChromium() throws IOException {
        ScriptedServer model = Shared.model();
        Reply hundredCalls = call(Collections.nCopies(100, List.of("get_weather", "{\"city\":\"Oslo\"}")).stream()
                .flatMap(List::stream)
                .toArray(String[]::new));
        Reply route = call("route_to_agent", "{\"agent\":\"technical-support\"}");
        Map<String, Script> scripts = Map.of(
                "HOSTILE", model.script(say(HOSTILE)),
                "HANG", model.script(Reply.hangAfter("So far *so* good")),
                "REFUND", model.script(call("refund", "{\"order\":\"A-1001\",\"amount\":120}"), say("Refunded.")),
                "FAIL",
                        model.script(
                                Reply.error(503),
                                call("get_weather", "{\"city\":\"Oslo\"}"),
                                Reply.error(400, "model_overheated"),
                                say("Mended.")),
                "NETWORK",
                        model.script(
                                route,
                                call("ask_developer", "{\"question\":\"Why 502?\"}"),
                                say("A proxy was down."),
                                call("done", "{}")),
                "LONG",
                        model.script(Reply.choosing(
                                request -> request.results().size() < 1000 ? hundredCalls : say("Done."))));
        Map<String, String> environment = new HashMap<>(Map.of(
                "URL", "http://127.0.0.1:" + Shared.server().port(),
                "TOKEN", Shared.issuer().token("operator", "mortise-admin", "mortise-user", "support", "supervisor"),
                "USER_TOKEN", Shared.issuer().token("visitor", "mortise-user"),
                "JAR",
                        Files.write(
                                        Distribution.newFolder("console").resolve("dropped.jar"),
                                        ModuleJar.named("dropped")
                                                .sources("class Nothing {}")
                                                .bytes())
                                .toString()));
        scripts.forEach((name, script) -> environment.put(name, script.input()));
        Shared.server()
                .drop(
                        "agents/forecaster.yaml",
                        "description: Reports the weather\nmodel: demo\ntools: [get_weather]".getBytes(UTF_8));
        Patience.eventually().until(() -> Shared.admin().agents().contains("forecaster"));
        Shared.user("a_name_that_is_much_wider_than_the_screen_of_a_phone@example.org")
                .run("forecaster", "Oslo?");

        System.out.println(
                Npm.succeed(environment, "node", "--test", "--test-reporter=spec", "src/test/js/console.test.js"));

        assertThat(Shared.server().log()).doesNotContain(environment.get("TOKEN"));
    }
}
