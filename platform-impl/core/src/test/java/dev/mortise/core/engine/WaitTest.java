package dev.mortise.core.engine;

import static dev.mortise.core.rig.Rig.eventually;
import static dev.mortise.core.rig.Rig.json;
import static dev.mortise.core.rig.Rig.request;
import static dev.mortise.core.rig.Script.call;
import static dev.mortise.core.rig.Script.calls;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Failure;
import dev.mortise.api.Hook;
import dev.mortise.api.Key;
import dev.mortise.api.Model;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Question;
import dev.mortise.api.Run;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.ToolSpec;
import dev.mortise.api.User;
import dev.mortise.api.Verdict;
import dev.mortise.api.Wait;
import dev.mortise.core.engine.events.RunJson;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.rig.OnEveryDatabase;
import dev.mortise.core.rig.OnRig;
import dev.mortise.core.service.data.Page;
import jakarta.json.JsonValue;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@OnEveryDatabase
class WaitTest extends OnRig {
    static final User ADA = User.of("ada");
    static final User BOSS = User.of("boss", "supervisor");
    static final Question<Address> WHERE = Question.of("where", Address.class);

    record Address(String city) {}

    void asking(Function<String, Question<Address>> question) {
        rig.module.tool(
                "ask",
                (label, context) -> context.answer(question.apply(label))
                        .map(address -> ToolResult.ok(address.city()).endingTurn())
                        .orElse(ToolResult.ask(question.apply(label), "Where to?")));
        rig.agent().model.then((Model)
                (request, context) -> calls(call("ask", context.input().text())));
    }

    @Test
    void anApprovalWaitsThroughACrashCountsOnceAndRepeatsNoSibling() {
        rig.module.tool("mail", rig.effect()).tool(ToolSpec.named("refund").approval(true), rig.effect());
        rig.agent().model.then(calls(call("mail", "mail"), call("refund", "order")), "Done.");
        Run run = rig.run("Go.");
        Wait wait = run.waits().get(0);
        assertThat(wait.call().orElseThrow().arguments()).isEqualTo(json("{'label':'order'}"));
        assertThat(rig.log).containsExactly("mail");

        rig.crash();
        assertRefused(() -> rig.runs().answer(run.id(), wait.id(), Jsons.text("yes")), Failure.INVALID);
        assertCompleted(rig.answer(run, JsonValue.TRUE), "Done.");

        assertCompleted(rig.answer(run, JsonValue.TRUE), "Done.");
        assertRefused(() -> rig.answer(run, JsonValue.FALSE), Failure.CONFLICT);
        assertThat(rig.log).containsExactly("mail", "order");
    }

    @Test
    void eachAnswerIsBoundToItsOwnCallAndADeniedToolDoesNotRun() {
        rig.module.tool(ToolSpec.named("refund").approval(true), rig.effect());
        rig.agent().model.then(calls(call("refund", "a"), call("refund", "b")), "Done.");
        Run run = rig.run("Go.");

        for (Wait wait : run.waits()) {
            rig.runs()
                    .answer(
                            run.id(),
                            wait.id(),
                            wait.call()
                                            .orElseThrow()
                                            .arguments()
                                            .getString("label")
                                            .equals("b")
                                    ? JsonValue.TRUE
                                    : JsonValue.FALSE);
        }

        assertCompleted(rig.settled(run), "Done.");
        assertThat(rig.log).containsExactly("b");
        assertThat(rig.model.results().get(0)).contains("denied");
    }

    @Test
    void aHookRunsAgainAfterAnApprovalAndChangedArgumentsNeedAnother() {
        var amounts = new ArrayDeque<>(List.of("100", "200", "200"));
        rig.module.tool("refund", rig.effect()).bean("limit", 1, new Hook() {
            @Override
            public Verdict<ToolCall, ToolResult> beforeTool(ToolCall call, StepContext context) {
                return Verdict.approval(
                        call.withArguments(json("{'label':'" + amounts.remove() + "'}")), "That is a lot.");
            }
        });
        rig.agent().model.then(call("refund", "1"), "Done.");

        Run again = rig.answer(rig.run("Go."), JsonValue.TRUE);

        assertThat(RunJson.of(again.waits().get(0)).toString()).contains("That is a lot.", "200");
        assertThat(rig.log).isEmpty();
        assertCompleted(rig.answer(again, JsonValue.TRUE), "Done.");
        assertThat(rig.log).containsExactly("200");
    }

    @Test
    void aToolAsksForItsOwnApprovalAndAnotherSubjectNeedsAnother() {
        var subjects = new ArrayDeque<>(List.of("rm a", "rm b", "rm b"));
        rig.module.tool("run", (label, context) -> {
            String subject = subjects.remove();
            var approval = Question.approval(subject).answerableBy(User.ADMIN);
            return context.answer(approval)
                    .map(allowed -> ToolResult.ok(subject + ": " + allowed))
                    .orElseGet(() -> ToolResult.ask(approval, subject + "?"));
        });
        rig.agent().model.then(call("run", ""), "Done.");

        Run again = rig.answer(rig.run("Go."), JsonValue.TRUE);

        Wait wait = again.waits().get(0);
        assertThat(wait.kind()).isEqualTo(Wait.APPROVAL);
        assertThat(wait.prompt()).isEqualTo("rm b?");
        assertThat(wait.roles()).containsExactly(User.ADMIN);
        assertRefused(() -> rig.runs().answer(again.id(), wait.id(), Jsons.text("yes")), Failure.INVALID);
        assertCompleted(rig.answer(again, JsonValue.FALSE), "Done.");
        assertThat(rig.model.results()).containsExactly("rm b: false");
    }

    @Test
    void onlyAnApproverMayAnswerAndTheRunRecordsWho() {
        rig.module.tool(
                ToolSpec.named("refund").approvers(Set.of("supervisor")),
                (label, context) -> context.user().name() + context.user().roles());
        rig.agent().model.then(call("refund", ""), "Done.");
        Run run = rig.settled(rig.runs()
                .as(User.of("ada", "customer"))
                .start(request("Go.").state(json("{'private':1}")).build()));
        String wait = run.waits().get(0).id();
        rig.crash();

        assertRefused(() -> rig.runs().as(ADA).answer(run.id(), wait, JsonValue.TRUE), Failure.FORBIDDEN);
        assertRefused(() -> rig.runs().answer(run.id(), wait, JsonValue.TRUE), Failure.FORBIDDEN);
        assertRefused(
                () -> rig.runs().as(User.of("eve", "Supervisor", "super")).answer(run.id(), wait, JsonValue.TRUE),
                Failure.NOT_FOUND);
        assertThat(Stream.of(ADA, User.of("eve", "Supervisor", "super"), BOSS)
                        .map(user -> rig.services()
                                .queries(user)
                                .waits(Page.Request.first(9))
                                .items()
                                .size()))
                .containsExactly(0, 0, 1);
        assertThat(rig.runs().as(BOSS).answer(run.id(), wait, JsonValue.TRUE).state())
                .isEmpty();

        assertCompleted(rig.settled(run), "Done.");
        assertThat(rig.event(run, "wait.answered").data().getString("by")).isEqualTo("boss");
        assertThat(rig.model.results()).containsExactly("ada[customer]");
    }

    @Test
    void askingDropsWritesButNotWhatWasDoneOnce() {
        rig.module
                .model("side", (request, context) -> ModelResponse.of(String.valueOf(rig.log.add("generated"))))
                .tool("ship", (label, context) -> {
                    context.state().add(Key.counter("passes"), 1);
                    String ticket = context.once("ticket", String.class, () -> "T" + rig.log.add("opened"));
                    context.generate("side", ModelRequest.of("", "Word it."));
                    return context.answer(WHERE)
                            .<Object>map(address -> ticket + " to " + address.city())
                            .orElse(ToolResult.ask(WHERE, "Where to?"));
                });
        rig.agent().model.then(call("ship", ""), "Done.");
        Run run = rig.run("Go.");
        assertThat(run.waits().get(0).schema().orElseThrow().toString()).contains("city");
        rig.crash();

        assertRefused(() -> rig.answer(run, json("{'town':'Oslo'}")), Failure.INVALID);
        Run done = rig.answer(run, json("{'city':'Oslo'}"));

        assertThat(rig.model.results()).containsExactly("Ttrue to Oslo");
        assertThat(rig.log).containsExactly("opened", "generated");
        assertThat(done.state()).isEqualTo(json("{'passes':1}"));
        assertThat(done.usage().toolCalls()).isEqualTo(1);
    }

    @Test
    void aQuestionTakesItsFallbackAtItsDeadline() {
        asking(label -> WHERE.expiring(Duration.ofHours(4), new Address("Home")));
        Run run = rig.run("Go.");

        rig.crash();
        rig.pass(Duration.ofHours(5));

        assertCompleted(rig.settled(run), "Home");
        assertRefused(() -> rig.answer(run, json("{'city':'Late'}")), Failure.CONFLICT);
    }

    @Test
    void aSignalAnswersOneQuestionWhetherItComesEarlyOrLate() {
        asking(WHERE::correlatedBy);
        Run late = rig.run("ticket-1");

        assertRefused(() -> rig.runs().signal("ticket-1", json("{}")), Failure.INVALID);
        assertThat(rig.runs().as(ADA).signal("ticket-1", json("{'city':'Forged'}")))
                .isFalse();
        assertThat(rig.runs().signal("ticket-1", json("{'city':'Oslo'}"))).isTrue();
        assertThat(rig.runs().signal("ticket-2", json("{'city':'苏州'}"))).isFalse();
        assertCompleted(rig.settled(late), "Oslo");
        rig.crash();
        Run early = rig.start("ticket-2");

        eventually(() -> rig.settled(early).text().equals("苏州"));
        Run second = rig.run("ticket-2");
        rig.crash();
        assertThat(rig.settled(second).status()).isEqualTo(Run.Status.WAITING);
    }

    @Test
    void aSleepOfMonthsEndsOnTimeAndItsToolDoesNotRunAgain() {
        rig.module.tool("nap", (label, context) -> {
            rig.log.add(label);
            return ToolResult.sleep(Duration.parse(label));
        });
        rig.agent().model.then(call("nap", "P90D"), call("nap", "PT0.05S"), "Awake.");
        Run run = rig.run("Go.");
        assertRefused(() -> rig.answer(run, JsonValue.TRUE), Failure.INVALID);
        assertThat(rig.queries().waits(Page.Request.first(9)).items()).isEmpty();

        rig.crash();
        rig.pass(Duration.ofDays(89));
        assertThat(rig.settled(run).status()).isEqualTo(Run.Status.WAITING);
        rig.pass(Duration.ofDays(2));

        eventually(() -> rig.settled(run).text().equals("Awake."));
        assertThat(rig.log).containsExactly("P90D", "PT0.05S");
    }

    @Test
    void aCancelClosesTheWaits() {
        asking(label -> WHERE);
        Run run = rig.run("Go.");

        assertThat(rig.runs().cancel(run.id()).waits()).isEmpty();
        assertThat(rig.queries().waits(Page.Request.first(9)).items()).isEmpty();
        assertRefused(() -> rig.answer(run, json("{'city':'Oslo'}")), Failure.CONFLICT);
    }
}
