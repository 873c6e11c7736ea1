package dev.mortise.it.limits;

import static dev.mortise.it.harness.Patience.eventually;
import static dev.mortise.it.limits.SmallServer.MIB;
import static dev.mortise.it.limits.SmallServer.assertCompleted;
import static dev.mortise.it.limits.SmallServer.assertStopped;
import static dev.mortise.scripted.Reply.call;
import static dev.mortise.scripted.Reply.say;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Client;
import dev.mortise.it.harness.EventStream;
import dev.mortise.scripted.Reply;
import dev.mortise.scripted.Script;
import jakarta.json.JsonObject;
import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsIT {
    @AutoClose
    static final SmallServer SMALL = new SmallServer(
            "limits",
            512,
            server -> server.setting("MORTISE_LIMITS_WAITING_REQUESTS", "4")
                    .environment("MORTISE_LIMITS_WAITING_REQUESTS", ""));

    private final Client api = SMALL.api;

    @Test
    void aBodyMayHaveEightMebibytesWithOrWithoutALength() {
        Script script = SMALL.model.script(say("Big."));
        String frame = "{\"agent\":\"stretch\",\"input\":\"" + script.input() + "%s\"}";
        String largest = frame.formatted("x".repeat(8 * MIB - frame.length() + 2));
        byte[] tooLarge = (largest + " ").getBytes(UTF_8);

        assertCompleted(api.post("/api/runs?wait=170", largest).expect(200));
        assertThat(script.request(0).texts("user").get(0).length()).isGreaterThan(8 * MIB - 40);
        for (var body : List.of(
                BodyPublishers.ofByteArray(tooLarge),
                BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(tooLarge)))) {
            assertThat(api.send("POST", "/api/runs", body).problem(413))
                    .contains("8 MiB", "mortise.limits.request-body");
        }
    }

    /** Such a request is dispatched a second time, once its body has arrived. */
    @ParameterizedTest
    @ValueSource(
            strings = {"/api/runs/a%2Fb%3F/waits/c?wait=1", "/api/runs/%2541%20%C3%A5/waits/c", "/ag-ui/a%20%2541"})
    void aBodyWithoutALengthReachesTheSamePath(String path) {
        String body = "{\"answer\": true}";

        assertThat(api.send(
                                "POST",
                                path,
                                BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body.getBytes(UTF_8))))
                        .problem(404))
                .isEqualTo(api.post(path, body).problem(404));
    }

    /** The limit is 4, by a variable's name in the file that a blank variable does not hide. */
    @Test
    void aUserWithTooManyWaitingRequestsIsAnsweredAtOnceAndOthersStillWait() {
        Client ann = SMALL.as("ann");
        var release = new CountDownLatch(1);
        Script script = SMALL.model.script(say("Late.").after(release));
        JsonObject run = ann.start("stretch", script.input());
        try (EventStream first = ann.follow(run);
                EventStream second = ann.follow(run);
                EventStream third = ann.follow(run)) {
            List.of(first, second, third).forEach(stream -> stream.next("run.started"));

            ann.post("/api/runs?wait=600", Map.of("agent", "stretch", "input", script.input()))
                    .expect(202);
            Client streaming = ann.with("Accept", "text/event-stream");
            String messages = "\"messages\": [{\"role\": \"user\", \"content\": \"Hi.\"}]}";
            String call = "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"%s\", \"params\": %s}";
            assertThat(List.of(
                            streaming.get(Client.path(run) + "/events"),
                            streaming.post("/api/runs", Map.of("agent", "member", "input", "Hi.")),
                            streaming.get("/mcp"),
                            ann.post("/v1/chat/completions", "{\"model\": \"member\", " + messages),
                            ann.post("/ag-ui/member", "{\"threadId\": \"t\", \"runId\": \"r\", " + messages),
                            ann.with("A2A-Version", "1.0")
                                    .post("/a2a/member", call.formatted("SendMessage", "{\"message\": {}}")),
                            ann.post(
                                    "/mcp",
                                    call.formatted(
                                            "tools/call",
                                            "{\"name\": \"member\", \"arguments\": {\"input\": \"Hi.\"}}"))))
                    .allSatisfy(refusal -> {
                        assertThat(refusal.status()).as(refusal.body()).isEqualTo(429);
                        assertThat(refusal.header("Retry-After")).isEqualTo("1");
                    });
            assertThat(ann.get("/api/runs?agent=member").list("runs")).isEmpty();
            assertCompleted(SMALL.run(say("Hello.")));

            release.countDown();
            List.of(first, second, third).forEach(EventStream::rest);
        }
        eventually()
                .until(() -> ann.with("Accept", "text/event-stream")
                                .get(Client.path(run) + "/events")
                                .status()
                        == 200);
    }

    @Test
    void jsonMayNestTwoHundredLevels() {
        IntFunction<String> nested =
                levels -> "{\"agent\":\"member\",\"input\":\"Hi.\",\"state\":{\"a\":%s}}".formatted(lists(levels - 2));

        assertCompleted(api.post("/api/runs", nested.apply(200)).expect(200));
        for (int levels : List.of(201, 1_000_000)) {
            assertThat(api.post("/api/runs", nested.apply(levels)).problem(400))
                    .contains("200 levels", "mortise.limits.nesting");
        }
    }

    /** No key takes such a value, so below the limit the file is read to its end and refused for that. */
    @Test
    void yamlMayNestTwoHundredLevels() {
        assertThat(errorOfAFile(200)).contains("'tools'").doesNotContain("nesting");
        assertThat(errorOfAFile(201)).contains("200 levels of mortise.limits.nesting");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aReplyMayHaveSixteenMebibytes(boolean streamed) {
        // A stream's framing does not count, but a document's does.
        int most = 16 * MIB - (streamed ? 0 : 1024);
        JsonObject largest = replyOf(most, streamed);
        assertCompleted(largest);
        assertThat(largest.getString("output").length()).isEqualTo(most);

        assertStopped(replyOf(16 * MIB + 1, streamed), "failed", "mortise.limits.model-reply");
    }

    @Test
    void aResultIsCutAfterOneMebibyte() {
        Script script = SMALL.model.script(
                call("fill", "{\"length\":" + MIB + "}", "fill", "{\"length\":" + (MIB + 1) + "}"), say("Read."));

        assertCompleted(api.run("stretch", script.input()));

        List<String> results = script.request(1).results();
        assertThat(results.get(0).equals("x".repeat(MIB))).isTrue();
        assertThat(results.get(1).replaceFirst("^x+", "")).contains("cut");
    }

    @Test
    void aTurnMayHaveTwentyFiveRounds() {
        IntFunction<Reply> rounds = count -> Reply.choosing(
                request -> request.results().size() < count - 1 ? call("fill", "{\"length\":1}") : say("Done."));

        assertCompleted(SMALL.run(rounds.apply(25)));
        assertStopped(SMALL.run(rounds.apply(26)), "limit_reached", "25");
    }

    @Test
    void aNetworkMayGiveTwentyFiveTurns() {
        assertCompleted(api.run("turns", "25"));
        assertStopped(api.run("turns", "26"), "limit_reached", "25");
    }

    @Test
    void delegationMayGoEightLevelsDeep() {
        for (int below = 0; below <= 9; below++) {
            String delegates = below == 0 ? "" : "above" + (below - 1);
            SMALL.server.drop(
                    "agents/above" + below + ".yaml",
                    "{description: A level, model: delegating, delegates: [%s]}"
                            .formatted(delegates)
                            .getBytes(UTF_8));
        }
        eventually().until(() -> api.get("/api/agents/above9").status() == 200);

        assertCompleted(api.run("above8", "Go."));
        assertStopped(api.run("above9", "Go."), "limit_reached", "mortise.limits.delegation-depth");
    }

    private JsonObject replyOf(int bytes, boolean streamed) {
        String text = "x".repeat(bytes);
        if (!streamed) {
            return SMALL.run(say(text));
        }
        Stream<String> deltas = IntStream.iterate(0, at -> at < bytes, at -> at + 4096)
                .mapToObj(at -> "{\"choices\":[{\"delta\":{\"content\":\"%s\"}}]}"
                        .formatted(text.substring(at, Math.min(bytes, at + 4096))));
        Reply reply = Reply.events(
                Stream.concat(deltas, Stream.of("{\"choices\":[{\"delta\":{},\"finish_reason\":\"stop\"}]}", "[DONE]"))
                        .toArray(String[]::new));
        List<EventStream.Event> events = api.stream(Map.of(
                        "agent", "stretch", "input", SMALL.model.script(reply).input()))
                .rest();
        return events.get(events.size() - 1).data();
    }

    private String errorOfAFile(int levels) {
        String file = "nested" + levels + ".yaml";
        SMALL.server.drop("agents/" + file, ("tools: " + lists(levels - 1)).getBytes(UTF_8));
        return eventually()
                .until(
                        () -> api.modules().stream()
                                .filter(module -> module.toString().contains(file))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow()
                .getString("error");
    }

    private static String lists(int levels) {
        return "[".repeat(levels) + "]".repeat(levels);
    }
}
