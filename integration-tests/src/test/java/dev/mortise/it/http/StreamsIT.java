package dev.mortise.it.http;

import static dev.mortise.it.harness.Client.path;
import static dev.mortise.it.http.Desk.ADMIN;
import static dev.mortise.it.http.Desk.script;
import static dev.mortise.it.http.Desk.unique;
import static dev.mortise.scripted.Reply.call;
import static dev.mortise.scripted.Reply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Answer;
import dev.mortise.it.harness.Client;
import dev.mortise.it.harness.EventStream;
import dev.mortise.it.harness.EventStream.Event;
import jakarta.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StreamsIT {
    @Test
    void aStreamCarriesTheStoredEventsAndTheLiveText() {
        List<Event> events = ADMIN.stream(Map.of(
                        "agent",
                        "desk",
                        "input",
                        script(call("desk_echo", "{\"text\":\"a\"}"), say("一行\nand another 🙂"))))
                .rest();

        assertThat(events.stream()
                        .filter(event -> event.type().equals("text.delta"))
                        .map(event -> event.data().getString("text"))
                        .collect(Collectors.joining()))
                .isEqualTo("一行\nand another 🙂");
        assertThat(events.stream().filter(event -> event.id() > 0))
                .containsExactlyElementsOf(stored(runOf(events.get(0))));
        assertThat(events)
                .map(Event::type)
                .containsSubsequence("run.started", "tool.started", "tool.completed", "text.delta", "run.ended")
                .contains("note");
    }

    @Test
    void aStreamTellsProxiesNeitherToKeepItNorToHoldItBack() {
        Answer stream =
                ADMIN.with("Accept", "text/event-stream").get(path(ADMIN.run("desk", script(say("Hi.")))) + "/events");

        assertThat(stream.header("Content-Type")).startsWith("text/event-stream");
        assertThat(Stream.of("Cache-Control", "X-Content-Type-Options", "X-Accel-Buffering")
                        .map(stream::header))
                .containsExactly("no-store", "nosniff", "no");
    }

    @Test
    void aStreamResumesAfterTheLastEventSeen() {
        JsonObject run = ADMIN.run("desk", script(call("desk_echo", "{\"text\":\"a\"}"), say("Done.")));
        List<Event> all = stored(run);

        assertThat(ADMIN.with("Last-Event-ID", String.valueOf(all.get(1).id()))
                        .follow(run)
                        .rest())
                .isEqualTo(all.subList(2, all.size()));
        assertThat(ADMIN.with(
                                "Last-Event-ID",
                                String.valueOf(all.get(all.size() - 1).id()))
                        .follow(run)
                        .rest())
                .isEmpty();
    }

    @Test
    void eventsComeInPages() {
        JsonObject run = ADMIN.run("desk", script(call("desk_echo", "{\"text\":\"a\"}"), say("Done.")));

        Answer first = ADMIN.get(path(run) + "/events?limit=2");
        Answer rest = ADMIN.get(path(run) + "/events?after=" + first.json().getString("next"));

        assertThat(Stream.of(first, rest).flatMap(page -> page.list("events").stream()))
                .containsExactlyElementsOf(ADMIN.events(run));
        assertThat(rest.json().isNull("next")).isTrue();
    }

    @Test
    void aStreamEndsWhenTheRunWaits() {
        List<Event> events = ADMIN.stream(Map.of("agent", "desk", "input", script(call("desk_book", "{}"))))
                .rest();

        assertThat(events).map(Event::type).endsWith("wait.opened");
    }

    @Test
    void anIdleStreamHasAHeartbeatAndDroppingItLeavesTheRunAlone() {
        var release = new CountDownLatch(1);
        JsonObject run;
        try (EventStream stream = ADMIN.stream(
                Map.of("agent", "desk", "input", script(say("Still here.").after(release))))) {
            run = runOf(stream.next("run.started"));
            stream.next(EventStream.HEARTBEAT);
        }
        release.countDown();

        assertThat(ADMIN.settled(run).getString("output")).isEqualTo("Still here.");
    }

    @Test
    void readersThatStallHoldUpNeitherTheirRunsNorAnybodyElse() {
        List<EventStream> stalled = IntStream.range(0, 12)
                .mapToObj(i -> ADMIN.stream(Map.of("agent", "desk-flooder", "input", "Go.")))
                .toList();

        for (EventStream stream : stalled) {
            assertThat(ADMIN.settled(runOf(stream.next("run.started"))).getString("output"))
                    .isEqualTo("Flooded.");
        }
        assertThat(ADMIN.stream(Map.of("agent", "desk", "input", script(say("Hi."))))
                        .rest())
                .map(Event::type)
                .endsWith("run.ended");
        assertThat(stalled.get(0).rest()).map(Event::type).endsWith("run.ended");
        stalled.forEach(EventStream::close);
    }

    @Test
    void aRefusedStreamIsAProblemAndNotAStream() {
        Client streaming = ADMIN.with("Accept", "text/event-stream");

        assertThat(streaming
                        .post("/api/runs", Map.of("agent", "dsek", "input", "x"))
                        .problem(404))
                .contains("dsek");
        assertThat(streaming.post("/api/runs", Map.of("agent", "desk")).problem(400))
                .contains("input");
        streaming.get("/api/runs/" + unique() + "/events").problem(404);
        assertThat(streaming
                        .with("Last-Event-ID", "seven")
                        .get("/api/runs/x/events")
                        .problem(400))
                .contains("Last-Event-ID");
    }

    private static JsonObject runOf(Event started) {
        return ADMIN.get("/api/runs/" + started.data().getString("runId")).expect(200);
    }

    private static List<Event> stored(JsonObject run) {
        return ADMIN.events(run).stream()
                .map(event -> new Event(
                        event.getJsonNumber("seq").longValue(), event.getString("type"), event.getJsonObject("data")))
                .toList();
    }
}
