package dev.mortise.core.engine;

import static dev.mortise.core.rig.Rig.eventually;
import static dev.mortise.core.rig.Rig.json;
import static dev.mortise.core.rig.Rig.request;
import static dev.mortise.core.rig.Script.call;
import static dev.mortise.core.rig.Script.calls;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Failure;
import dev.mortise.api.Message;
import dev.mortise.api.Model;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Part;
import dev.mortise.api.Question;
import dev.mortise.api.Run;
import dev.mortise.api.RunRequest;
import dev.mortise.api.Runs;
import dev.mortise.api.ToolResult;
import dev.mortise.api.ToolSpec;
import dev.mortise.api.User;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.rig.OnEveryDatabase;
import dev.mortise.core.rig.OnRig;
import dev.mortise.core.rig.Rig;
import dev.mortise.core.service.ServedJson;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.service.data.RunFilter;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@OnEveryDatabase
class ByteLimitsTest extends OnRig {
    static final User ANN = User.of("ann");

    static JsonValue text(int kibibytes) {
        return Jsons.text("x".repeat(kibibytes << 10));
    }

    @Test
    void aListLeavesOutALargeStateAndSaysSo() {
        rig.agent().model.then("Fine.");
        Run large = rig.run(
                request("Go.").state(Jsons.object().add("file", text(300)).build()));
        rig.run(request("Go.").state(json("{'note':1}")));

        List<JsonObject> listed = rig.queries()
                .runs(RunFilter.ALL, Page.Request.first(9))
                .map(ServedJson::run)
                .items();

        assertThat(listed.get(0)).doesNotContainKey("abridged").containsEntry("state", json("{'note':1}"));
        assertThat(listed.get(1))
                .containsEntry("abridged", JsonValue.TRUE)
                .containsEntry("output", Jsons.text("Fine."))
                .containsEntry("state", json("{}"));
        assertThat(rig.runs().find(large.id()).orElseThrow().state()).containsKey("file");
    }

    @Test
    void theOldestPhotosLeaveTheRequestAndStayInTheSession() {
        rig.settings.put("mortise.limits.request-files", "7MiB");
        rig.agent().model.then("Seen.");
        Part photo = Part.media("image/png", new byte[2_250_000]);
        Function<Integer, Run> send = n -> rig.run(RunRequest.builder(
                        Rig.AGENT, Message.of(Message.Role.USER, List.of(Part.text("Photo " + n), photo)))
                .sessionId("album"));
        IntStream.rangeClosed(1, 4).forEach(n -> assertCompleted(send.apply(n), "Seen."));
        rig.crash();

        assertCompleted(send.apply(5), "Seen.");

        List<Message> sent = rig.model.last().messages().stream()
                .filter(message -> message.role() == Message.Role.USER)
                .toList();
        assertThat(sent)
                .extracting(message -> message.parts(Part.Media.class).size())
                .containsExactly(0, 0, 1, 1, 1);
        assertThat(sent.get(0).text()).contains("Photo 1", "left out");
        assertThat(rig.sessions()
                        .messages(null, "album", Page.Request.first(100))
                        .items())
                .hasSize(10)
                .first()
                .satisfies(message -> assertThat(message.parts(Part.Media.class)
                                .get(0)
                                .file()
                                .orElseThrow()
                                .size())
                        .isEqualTo(2_250_000));
    }

    @Test
    void thenTheOldestTurnsDoWithTheirCalls() {
        rig.settings.put("mortise.limits.history", "25KiB");
        rig.module.tool("read", (label, context) -> "x".repeat(10 << 10));
        rig.agent().model.then((Model) (request, context) ->
                request.messages().get(request.messages().size() - 1).role() == Message.Role.USER
                        ? calls(call("read", ""))
                        : ModelResponse.of("Read."));

        IntStream.rangeClosed(1, 5)
                .forEach(n -> assertCompleted(rig.run(request("Turn " + n).sessionId("s")), "Read."));

        assertThat(rig.model.last().messages())
                .filteredOn(message -> message.role() == Message.Role.USER)
                .extracting(Message::text)
                .containsExactly("Turn 3", "Turn 4", "Turn 5");
    }

    @Test
    void aRunThatOutgrowsItsLimitEndsAndItsEventsAreAllRead() {
        rig.settings.put("mortise.limits.run-size", "1MiB");
        rig.module.tool("read", (label, context) -> "x".repeat(300 << 10));
        rig.agent().model.then(call("read", ""));

        Run run = rig.run("Go.");

        assertEnded(run, Run.Status.LIMIT_REACHED, "run_size", "mortise.limits.run-size");
        assertThat(rig.events(run))
                .filteredOn(event -> event.type().equals("tool.completed"))
                .hasSize(4);
    }

    @Test
    void oneUsersUnclaimedSignalsAreBoundedAndCanBeWithdrawn() {
        rig.settings.put("mortise.limits.unclaimed-signals", "100KiB");
        rig.module.tool(
                "ask",
                (label, context) -> context.answer(
                                Question.of("address", String.class).correlatedBy("awaited"))
                        .<Object>map(String::length)
                        .orElseGet(() -> ToolResult.ask(
                                Question.of("address", String.class).correlatedBy("awaited"), "Where?")));
        rig.agent().model.then(call("ask", ""), "Sent.");
        Runs ann = rig.runs().as(ANN);
        Run run = rig.settled(ann.start(request("Go.").build()));
        ann.signal("early", text(60));

        assertRefused(() -> ann.signal("other", text(60)), Failure.OVERLOADED);

        assertThat(rig.runs().as(User.of("bob")).signal("early", text(60))).isFalse();
        ann.signal("awaited", text(60));
        eventually(() -> rig.settled(run).status() == Run.Status.COMPLETED);
        assertThat(rig.services().erasure(ANN).withdrawSignals("early")).isOne();
        assertThat(ann.signal("other", text(60))).isFalse();
        assertThat(rig.opened().signals().unused("early"))
                .extracting(signal -> signal.sender().name())
                .containsExactly("bob");
    }

    @Test
    void runsBehindOneUsersApprovalLeaveRoomForOthers() {
        rig.settings.put("mortise.limits.backlog", "10");
        rig.module.tool(ToolSpec.named("refund").approval(true), rig.effect());
        rig.agent().model.then(call("refund", ""), "Hello.");
        Supplier<Run> queue =
                () -> rig.runs().as(ANN).start(request("Go.").sessionId("stuck").build());
        rig.settled(queue.get());

        assertRefused(() -> Stream.generate(queue).limit(9).forEach(run -> {}), Failure.OVERLOADED);

        assertCompleted(
                rig.settled(rig.runs().as(User.of("bob")).start(request("Go.").build())), "Hello.");
    }

    @Test
    void aChildRunsThoughItsParentHoldsTheOnlyThread() {
        rig.settings.put("mortise.threads", "1");
        rig.module.tool(
                "consult",
                (label, context) ->
                        rig.run(request("Check.").parent(context.runId())).text());
        rig.agent().model.then(call("consult", ""), "Checked.", "Done.");

        assertCompleted(rig.run("Go."), "Done.");
    }
}
