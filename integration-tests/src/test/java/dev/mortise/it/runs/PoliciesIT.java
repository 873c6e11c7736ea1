package dev.mortise.it.runs;

import static dev.mortise.it.harness.Patience.eventually;
import static dev.mortise.it.runs.Expect.completed;
import static dev.mortise.it.runs.Expect.failure;
import static dev.mortise.it.runs.Expect.label;
import static dev.mortise.scripted.Reply.call;
import static dev.mortise.scripted.Reply.error;
import static dev.mortise.scripted.Reply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Client;
import dev.mortise.it.harness.Deployments;
import dev.mortise.it.harness.Distribution;
import dev.mortise.it.harness.EventStream;
import dev.mortise.it.harness.ModuleJar;
import dev.mortise.scripted.Reply;
import dev.mortise.scripted.Request;
import dev.mortise.scripted.Script;
import dev.mortise.scripted.ScriptedServer;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each policy, for tools in a module and in the application, and for models. */
@ArquillianTest
class PoliciesIT {
    private static final ScriptedServer MODEL = ScriptedServer.start();
    private static final Logbook LOGBOOK =
            new Logbook(Distribution.newFolder("logbook").toString());
    private static final String SETTINGS = """
            default-model=main
            model.main.retry.delay=PT0.01S
            model.main.circuit-breaker.enabled=false
            model.hasty.timeout=PT3S
            model.fragile.retry.max-retries=0
            model.fragile.circuit-breaker.request-volume-threshold=3
            model.fragile.circuit-breaker.failure-ratio=1
            model.fragile.circuit-breaker.delay=PT1H
            model.backed.fallback=spare
            model.backed.retry.max-retries=1
            model.single.bulkhead.max-concurrent=1
            model.single.retry.max-retries=0
            model.rationed.rate-limit.limit=2
            model.rationed.rate-limit.window=P1D
            model.rationed.retry.max-retries=0
            model.paced.rate-limit.limit=5
            model.paced.rate-limit.window=PT0.5S
            model.paced.retry.max-retries=0
            tool.overruled.retry.max-retries=4
            tool.mending.circuit-breaker.request-volume-threshold=2
            tool.mending.circuit-breaker.failure-ratio=1
            tool.mending.circuit-breaker.delay=PT1S
            tool.metered.rate-limit.limit=2
            tool.metered.rate-limit.window=P1D
            """;

    @ArquillianResource
    URL url;

    @Deployment(testable = false)
    static WebArchive war() throws IOException {
        Path home = Distribution.newFolder("policies");
        ModuleJar jar =
                ModuleJar.named("unreliable").classes(Logbook.class, Shop.class, Unreliable.class, ModelUsers.class);
        Files.write(Files.createDirectories(home.resolve("modules")).resolve("unreliable.jar"), jar.bytes());
        Map<String, String> settings = new HashMap<>(Map.of(Logbook.KEY, LOGBOOK.folder()));
        ModelUsers.MODELS.forEach(model -> settings.putAll(MODEL.settings(model)));
        SETTINGS.lines().map(line -> line.split("=", 2)).forEach(line -> settings.put("mortise." + line[0], line[1]));
        return Deployments.mortise(home, settings, Logbook.class, Deployed.class);
    }

    @AfterAll
    static void noHistoryWasRefused() throws IOException {
        MODEL.close();
        assertThat(MODEL.faults()).isEmpty();
    }

    private Client client() {
        return Deployments.client(url);
    }

    private JsonObject run(String agent, Script script) {
        return client().run(agent, script.input());
    }

    /** What the model is told of one call. */
    private String told(String tool, String arguments) {
        Script script = MODEL.script(call(tool, arguments), say("Done."));
        completed(run("unreliable", script), "Done.");
        return script.request(1).results().get(0);
    }

    @Test
    void aToolIsRetriedOnlyAsFarAsItOrTheConfigurationAsks() {
        Map<String, Integer> tries =
                Map.of("plain", 1, "repeatable", 3, "retried", 3, "deployed", 3, "overruled", 5, "aborted", 1);

        tries.forEach((tool, count) -> {
            assertThat(told(tool, label(tool))).startsWith("Error").doesNotContain("swordfish");
            assertThat(LOGBOOK.calls(tool))
                    .as(tool)
                    .hasSize(count)
                    .containsOnly(LOGBOOK.calls(tool).get(0));
        });
    }

    @Test
    void aFailureSaysWhetherToRetryAndItsMessageReachesTheModel() {
        assertThat(told("classified", "{\"label\":\"busy\",\"retryable\":true}"))
                .contains("Busy.");
        assertThat(told("classified", "{\"label\":\"final\",\"retryable\":false}"))
                .contains("No such order.");

        assertThat(LOGBOOK.calls("busy")).hasSize(3);
        assertThat(LOGBOOK.calls("final")).hasSize(1);
    }

    @Test
    void aFallbackMethodAnswersOnceTheRetriesAreSpent() {
        assertThat(told("covered", label("rates"))).isEqualTo("cached rates");
        assertThat(LOGBOOK.calls("rates")).hasSize(2);
    }

    @Test
    void aTimeoutFreesTheRunFromAToolThatIgnoresIt() {
        assertThat(told("stuck", label("unsafe"))).containsIgnoringCase("unknown");
        assertThat(told("slow", label("safe"))).startsWith("Error").doesNotContain("unknown");
        List.of("unsafe", "safe").forEach(LOGBOOK::release);

        assertThat(LOGBOOK.calls("unsafe")).hasSize(1);
        assertThat(LOGBOOK.calls("safe")).hasSize(2);
    }

    @Test
    void aToolsBreakerCountsOnlyFaultsAndStopsNoOtherTool() {
        for (int i = 0; i < 4; i++) {
            assertThat(told("fused", "{}")).contains("label");
            assertThat(told("fused", label("refuse"))).contains("No such order.");
        }
        for (int i = 0; i < 6; i++) {
            assertThat(told("fused", label("blown"))).startsWith("Error");
        }
        LOGBOOK.release("neighbour");

        assertThat(LOGBOOK.calls("blown")).hasSize(3);
        assertThat(told("plain", label("neighbour"))).isEqualTo("worked");
        assertThat(client().get("/api/guards").list("guards"))
                .filteredOn(guard -> guard.getString("name").equals("fused"))
                .singleElement()
                .asString()
                .contains("\"open\"");
    }

    @Test
    void aBreakerClosesWhenItsToolWorksAgain() {
        told("mending", label("mended"));
        told("mending", label("mended"));
        LOGBOOK.release("mended");

        eventually().until(() -> told("mending", label("mended")).equals("worked"));
        assertThat(LOGBOOK.calls("mended")).hasSize(3);
    }

    @Test
    void aToolsBulkheadKeepsASecondCallWaiting() {
        JsonObject first = client().start(
                        "unreliable",
                        MODEL.script(call("narrow", label("inside")), say("First."))
                                .input());
        eventually().until(() -> !LOGBOOK.calls("inside").isEmpty());

        JsonObject second = client().start(
                        "unreliable",
                        MODEL.script(call("narrow", label("outside")), say("Second."))
                                .input());
        awaitQueued(second);
        assertThat(LOGBOOK.calls("outside")).isEmpty();

        List.of("inside", "outside").forEach(LOGBOOK::release);
        completed(client().ended(first), "First.");
        completed(client().ended(second), "Second.");
        assertThat(LOGBOOK.calls("outside")).hasSize(1);
    }

    private void awaitQueued(JsonObject run) {
        eventually()
                .until(() -> client().get(Client.path(run) + "/events").body().contains("call.queued"));
    }

    @Test
    void aToolsRateLimitStopsTheThirdCall() {
        assertThat(Stream.generate(() -> told("metered", label("metered")))
                        .limit(3)
                        .map("worked"::equals))
                .containsExactly(true, true, false);
        assertThat(LOGBOOK.calls("metered")).hasSize(2);
    }

    @Test
    void onlyTheFailedModelCallIsRepeated() {
        Script script = MODEL.script(call("send", label("invoice")), error(503), error(500), say("Sent."));

        completed(run("shop", script), "Sent.");
        assertThat(script.requests()).hasSize(4);
        assertThat(LOGBOOK.calls("invoice")).hasSize(1);
    }

    @Test
    void aModelsRetriesEndAndAHopelessErrorGetsNone() {
        Script down = MODEL.script(error(500));
        Script broke = MODEL.script(error(429, "insufficient_quota", "Top up " + ScriptedServer.API_KEY, Map.of()));

        assertThat(failure(run("shop", down), "unavailable")).contains("scripted server_error");
        assertThat(failure(run("shop", broke), "quota_exhausted"))
                .contains("Top up")
                .doesNotContain(ScriptedServer.API_KEY);
        assertThat(down.requests()).hasSize(4);
        assertThat(broke.requests()).hasSize(1);
    }

    @Test
    void aRetryComesNoSoonerThanTheServerAsks() {
        Script script = MODEL.script(error(429, "slow_down", "Wait", Map.of("Retry-After", "2")), say("Now."));

        completed(run("shop", script), "Now.");
        assertThat(script.request(1).time()).isAfter(script.request(0).time().plusMillis(1990));
    }

    @Test
    void theTextOfAStreamThatBrokeIsTakenBack() {
        Reply broken = Reply.events("{\"choices\":[{\"delta\":{\"content\":\"The total is 1\"}}]}");
        var shown = new StringBuilder();

        for (EventStream.Event event : client().stream(Map.of(
                        "agent",
                        "shop",
                        "input",
                        MODEL.script(broken, say("It is 100.")).input()))
                .rest()) {
            if (event.type().equals("text.reset")) {
                shown.append("|");
            } else if (event.type().equals("text.delta")) {
                shown.append(event.data().getString("text"));
            }
        }

        assertThat(shown).hasToString("The total is 1|It is 100.");
    }

    @Test
    void aModelsTimeoutClosesItsConnectionAndIsRetried() {
        Script script = MODEL.script(Reply.hang(), say("Prompt."));

        completed(run("hasty", script), "Prompt.");
        eventually().until(() -> script.hangUps() == 1);
    }

    @Test
    void aCancelClosesTheModelsConnectionBeforeAndInMidReply() {
        for (Reply reply : List.of(Reply.hang(), Reply.hangAfter("Once upon"))) {
            Script script = MODEL.script(reply);
            JsonObject run = client().start("shop", script.input());
            eventually().until(() -> !script.requests().isEmpty());

            client().post(Client.path(run) + "/cancel").expect(200);

            eventually().until(() -> script.hangUps() == 1);
            assertThat(client().ended(run).getString("status")).isEqualTo("cancelled");
            assertThat(script.requests()).hasSize(1);
        }
    }

    @Test
    void aModelsBreakerStopsNoOtherModel() {
        Script script = MODEL.script(error(503));
        for (int i = 0; i < 3; i++) {
            failure(run("fragile", script), "unavailable");
        }

        assertThat(failure(run("fragile", script), "circuit_open")).contains("fragile");
        assertThat(script.requests()).hasSize(3);
        completed(run("shop", MODEL.script(say("Fine."))), "Fine.");
    }

    @Test
    void aFallbackModelAnswersAndGetsNoneOfTheOthersReasoning() {
        Script first = MODEL.script(Reply.message("{\"content\":\"One.\",\"reasoning_content\":\"private\"}", "stop"));
        Script second =
                MODEL.script(Reply.choosing(request -> request.model().equals("spare") ? say("Two.") : error(503)));

        completed(client().run(Map.of("agent", "backed", "input", first.input(), "sessionId", "fallback")), "One.");
        completed(client().run(Map.of("agent", "backed", "input", second.input(), "sessionId", "fallback")), "Two.");

        assertThat(second.requests()).extracting(Request::model).containsExactly("backed", "backed", "spare");
        assertThat(second.requests())
                .extracting(request -> request.body().toString().contains("private"))
                .containsExactly(true, true, false);
    }

    @Test
    void aModelsBulkheadKeepsASecondCallWaiting() {
        var release = new CountDownLatch(1);
        Script script = MODEL.script(say("Mine.").after(release));
        JsonObject first = client().start("single", script.input());
        eventually().until(() -> !script.requests().isEmpty());

        JsonObject second = client().start("single", script.input());
        awaitQueued(second);
        assertThat(script.requests()).hasSize(1);
        release.countDown();
        completed(client().ended(first), "Mine.");
        completed(client().ended(second), "Mine.");
    }

    @Test
    void aModelsRateLimitStopsTheThirdCall() {
        Script script = MODEL.script(say("Fine."));
        completed(run("rationed", script), "Fine.");
        completed(run("rationed", script), "Fine.");

        failure(run("rationed", script), "overloaded");
        assertThat(script.requests()).hasSize(2);
    }

    @Test
    void aBurstWaitsOutARateLimitWithoutRetries() {
        Script script = MODEL.script(say("In turn."));
        List<JsonObject> runs = IntStream.range(0, 50)
                .parallel()
                .mapToObj(i -> client().start("paced", script.input()))
                .toList();

        runs.forEach(run -> completed(client().ended(run), "In turn."));
        assertThat(script.requests()).hasSize(50);
    }

    @Test
    void aModelBeansAnnotationSetsItsGuard() {
        assertThat(failure(client().run("homemade", "Hello"), "unexpected")).doesNotContain("swordfish");
        assertThat(LOGBOOK.calls("homemade")).hasSize(2);
    }

    @Test
    @Tag("long")
    void twoThousandRunsReachTheModelTogether() {
        var release = new CountDownLatch(1);
        Script script = MODEL.script(say("Together.").after(release));
        List<JsonObject> runs = IntStream.range(0, 2000)
                .parallel()
                .mapToObj(i -> client().start("shop", script.input()))
                .toList();

        eventually().until(() -> script.requests().size() == 2000);
        release.countDown();

        runs.forEach(run -> completed(client().settled(run), "Together."));
    }
}
