package dev.mortise.it.runs;

import static dev.mortise.it.harness.Patience.eventually;
import static dev.mortise.it.runs.Expect.completed;
import static dev.mortise.it.runs.Expect.label;
import static dev.mortise.scripted.Reply.call;
import static dev.mortise.scripted.Reply.error;
import static dev.mortise.scripted.Reply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Client;
import dev.mortise.it.harness.Server;
import dev.mortise.it.harness.Span;
import dev.mortise.scripted.Reply;
import dev.mortise.scripted.Request;
import dev.mortise.scripted.Script;
import dev.mortise.scripted.ScriptedServer;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.function.Executable;

/** Runs in every state meet one {@code kill -9}, since a start takes long. Each test then looks at its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Crash {
    private final Map<String, Script> scripts = new HashMap<>();
    private final Map<String, JsonObject> runs = new HashMap<>();
    private final AtomicBoolean restarted = new AtomicBoolean();
    private List<JsonObject> justAccepted;
    private List<JsonObject> eventsBefore;
    Site site;

    abstract Store newStore() throws SQLException;

    Site newSite() throws SQLException {
        return new Site(newStore());
    }

    private Script script(String name, Reply... replies) {
        scripts.put(name, site.model.script(replies));
        return scripts.get(name);
    }

    private Map<String, String> inSession(Script script) {
        return Map.of("agent", "shop", "input", script.input(), "sessionId", "会话");
    }

    private Reply afterRestart(Reply before, String text) {
        return Reply.choosing(request -> restarted.get() ? say(text) : before);
    }

    private List<String> lastResults(String name) {
        List<Request> requests = scripts.get(name).requests();
        return requests.get(requests.size() - 1).results();
    }

    private JsonObject ended(String name) {
        return site.client.ended(runs.get(name));
    }

    @BeforeAll
    void crashInTheMiddleOfEverything() throws SQLException {
        site = newSite();
        Client client = site.client;
        runs.put(
                "safe",
                site.startUntil(
                        "second",
                        script(
                                "safe",
                                call("send", label("first")),
                                call("read", label("second")),
                                call("send", label("third")),
                                say("All three."))));
        runs.put(
                "unsafe",
                site.startUntil("payment", script("unsafe", call("pay", label("payment")), say("Check it."))));
        runs.put(
                "approval",
                site.waiting(
                        script("approval", call("send", label("mail"), "refund", label("order")), say("Refunded."))));
        runs.put("signal", site.waiting(script("signal", call("ask", label("ticket")), say("Noted."))));
        runs.put("cancelled", site.startUntil("never", script("cancelled", call("read", label("never")))));
        client.post(Client.path(runs.get("cancelled")) + "/cancel").expect(200);
        client.post("/api/signals/early", Map.of("answer", "green")).expect(200);
        client.run(inSession(script(
                "earlier", Reply.message("{\"content\":\"晴\\u0000🌧\",\"reasoning_content\":\"想\\u0000\"}", "stop"))));
        runs.put("ahead", client.start(inSession(script("ahead", afterRestart(Reply.hang(), "Ahead.")))));
        runs.put("queued", client.with("Idempotency-Key", "k").start(inSession(script("queued", say("Behind.")))));
        runs.put(
                "outage",
                client.run(
                        "patient",
                        script("outage", afterRestart(error(503), "Back.")).input()));
        runs.put("pipeline", client.start("pipeline", "Run the pipeline."));
        eventually().until(() -> site.server.console().contains("Step 2 of run"));
        eventually()
                .until(() -> site.collector.trace(runs.get("safe")).stream()
                                .filter(span -> span.name().equals("chat main"))
                                .count()
                        == 2);
        eventsBefore = client.events(runs.get("safe"));
        runs.put(
                "sleep",
                site.waiting(script(
                        "sleep", call("sleep", "{\"seconds\":5}", "askBriefly", "{\"seconds\":5}"), say("Awake."))));
        Script held = site.model.script(afterRestart(Reply.hang(), "Kept."));
        justAccepted = IntStream.range(0, 20)
                .parallel()
                .mapToObj(i -> client.start("shop", held.input()))
                .toList();

        site.server.kill();
        restarted.set(true);
        site.logbook.release("second");
        site.server.setting("pipeline.pause", "PT0S").start();
    }

    @AfterAll
    void stop() throws IOException, SQLException {
        site.close();
    }

    @Test
    void aRunGoesOnUnaskedAndRepeatsOnlyItsIdempotentCall() {
        eventually().until(() -> !site.logbook.calls("third").isEmpty());

        completed(ended("safe"), "All three.");
        assertThat(site.counts("first", "second", "third")).containsExactly(1, 2, 1);
        assertThat(Set.copyOf(site.logbook.calls("second"))).hasSize(1);
        assertThat(scripts.get("safe").requests()).hasSize(4);
        assertThat(ended("safe").getValue("/state/done")).hasToString("[\"first\",\"third\"]");
        assertThat(site.client.events(runs.get("safe"))).startsWith(eventsBefore.toArray(JsonObject[]::new));
    }

    @Test
    void aPaymentIsNotRepeatedAndTheModelIsToldItsOutcomeIsUnknown() {
        completed(ended("unsafe"), "Check it.");
        assertThat(site.counts("payment")).containsExactly(1);
        assertThat(lastResults("unsafe").get(0)).containsIgnoringCase("unknown");
    }

    @Test
    void theTraceIsWholeAndHoldsContentSinceThatIsSwitchedOn() {
        List<Span> trace = site.collector.wholeTrace(ended("safe"));

        assertThat(trace).extracting(Span::name).containsOnlyOnce("invoke_agent shop");
        assertThat(trace).extracting(Span::id).doesNotHaveDuplicates();
        assertThat(trace)
                .filteredOn(span -> span.name().equals("chat main"))
                .hasSize(4)
                .last()
                .extracting(Span::attributes)
                .satisfies(attributes -> {
                    assertThat(attributes.get("gen_ai.system_instructions")).contains("You run a shop.");
                    assertThat(attributes.get("gen_ai.input.messages")).contains("Please help.", "read second");
                    assertThat(attributes.get("gen_ai.output.messages")).contains("All three.");
                });
        assertThat(trace)
                .filteredOn(span -> span.name().equals("execute_tool read"))
                .satisfiesExactly(
                        lost -> assertThat(lost.attributes()).containsEntry("error.type", "outcome_unknown"), span -> {
                            assertThat(span.attributes().get("gen_ai.tool.call.arguments"))
                                    .contains("second");
                            assertThat(span.attributes().get("gen_ai.tool.call.result"))
                                    .contains("read second");
                        });
        assertThat(trace).noneMatch(span -> span.raw().contains(ScriptedServer.API_KEY));
    }

    @Test
    void runsAcceptedJustBeforeAreKept() {
        justAccepted.forEach(run -> completed(site.client.ended(run), "Kept."));
    }

    @Test
    void anApprovalStillWaitsAndCountsOnce() {
        assertThat(Stream.of(true, true, false)
                        .map(verdict -> site.client
                                .answer(runs.get("approval"), verdict)
                                .status()))
                .containsExactly(200, 200, 409);

        completed(ended("approval"), "Refunded.");
        assertThat(site.counts("mail", "order")).containsExactly(1, 1);
        assertThat(site.collector.wholeTrace(ended("approval")))
                .anyMatch(span -> span.name().contains("wait"));
    }

    @Test
    void aSignalFindsItsQuestionAndTheWorkBeforeItIsNotRepeated() {
        site.client.post("/api/signals/ticket", Map.of("answer", "blue")).expect(200);

        completed(ended("signal"), "Noted.");
        assertThat(lastResults("signal")).containsExactly("blue");
        assertThat(site.counts("ticket")).containsExactly(1);
    }

    @Test
    void aSignalThatCameEarlyIsKept() {
        runs.put(
                "early",
                site.client.start(
                        "shop",
                        script("early", call("ask", label("early")), say("Noted."))
                                .input()));

        completed(ended("early"), "Noted.");
        assertThat(lastResults("early")).containsExactly("green");
    }

    @Test
    void aSleepEndsAndAQuestionExpires() {
        completed(ended("sleep"), "Awake.");
        assertThat(lastResults("sleep")).containsExactly("Slept for PT5S.", "grey");
    }

    @Test
    void aRunThatKeepsTryingOutlastsTheOutage() {
        completed(ended("outage"), "Back.");
    }

    @Test
    void aCancelledRunStaysCancelled() {
        assertThat(ended("cancelled").getString("status")).isEqualTo("cancelled");
        assertThat(site.counts("never")).containsExactly(1);
    }

    @Test
    void aSessionKeepsItsOrderItsTextAndItsReasoning() {
        completed(ended("queued"), "Behind.");

        Request request = scripts.get("queued").request(0);
        assertThat(request.texts("assistant")).containsExactly("晴\0🌧", "Ahead.");
        assertThat(request.messages().get(2).getString("reasoning_content")).isEqualTo("想\0");
    }

    @Test
    void anIdempotencyKeyStillNamesItsRun() {
        JsonObject again = site.client.with("Idempotency-Key", "k").start(inSession(scripts.get("queued")));

        assertThat(again.getString("id")).isEqualTo(runs.get("queued").getString("id"));
    }

    @Test
    void thePipelineExampleGoesOnAfterItsFirstTool() throws IOException {
        JsonObject run = ended("pipeline");

        assertThat(run.getString("output")).containsSubsequence("Read ", "Found ", "Saved ");
        assertThat(site.server.console())
                .containsSubsequence("Step 2 of run", "Step 3 of run")
                .doesNotContain("Step 1 of run");
        assertThat(Files.readAllLines(site.server.home().resolve("data/pipeline/" + run.getString("id") + ".csv")))
                .startsWith("offset,zones")
                .anyMatch(line -> line.startsWith("+05:30,"));
    }

    @Test
    void aSecondServerOnTheStoreIsRefusedAndTheFirstGoesOn() {
        try (Server rival = site.store.rivalOf(site.server)) {
            assertThat(rival.refusedStart()).containsIgnoringCase("another");
        }

        completed(site.client.run("shop", site.model.script(say("Still here.")).input()), "Still here.");
    }

    @Test
    @Tag("long")
    void aBackupTakenWhileRunningBringsBackRunsSessionsAndModules() throws Exception {
        List.of("safe", "unsafe", "queued", "pipeline", "sleep", "outage").forEach(this::ended);
        JsonObject waiting = site.waiting(site.model.script(call("refund", label("restored")), say("Refunded.")));

        try (Server restored =
                site.configure(site.store.restoreBackupOf(site.server)).start()) {
            Client client = restored.client();
            client.answer(waiting, true).expect(200);

            completed(client.ended(waiting), "Refunded.");
            assertThat(client.ended(runs.get("safe"))).isEqualTo(ended("safe"));
            Script next = site.model.script(say("Again."));
            completed(client.run(inSession(next)), "Again.");
            assertThat(next.request(0).texts("assistant")).endsWith("Ahead.", "Behind.");
        }
    }

    /** Breaks the store between two steps of a run, and mends it. */
    void outlast(Executable fault, Executable repair) throws Throwable {
        List.of("safe", "unsafe", "queued", "pipeline", "sleep", "outage").forEach(this::ended);
        Script paying = site.model.script(call("pay", label("meanwhile")), say("Paid."));
        Script refused = site.model.script(say("Never."));
        JsonObject run = site.startUntil("meanwhile", paying);
        try {
            fault.execute();
            site.logbook.release("meanwhile");

            assertThat(site.client
                            .post("/api/runs", Map.of("agent", "shop", "input", refused.input()))
                            .problem(503))
                    .contains("store");
            eventually().until(() -> site.server.health("ready").status() == 503);
            assertThat(site.server.health("live").status()).isEqualTo(200);
        } finally {
            repair.execute();
        }

        eventually()
                .until(() -> site.server.health("ready").status() == 200
                        && paying.requests().size() == 2);
        completed(site.client.ended(run), "Paid.");
        assertThat(paying.request(1).results()).containsExactly("paid meanwhile");
        assertThat(site.counts("meanwhile")).containsExactly(1);
        assertThat(refused.requests()).isEmpty();
        completed(site.client.run("shop", site.model.script(say("Back.")).input()), "Back.");
    }
}
