package dev.mortise.core.engine;

import static dev.mortise.core.rig.Rig.eventually;
import static dev.mortise.core.rig.Rig.json;
import static dev.mortise.core.rig.Script.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Failure;
import dev.mortise.api.Question;
import dev.mortise.api.Run;
import dev.mortise.api.ToolResult;
import dev.mortise.api.User;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.rig.OnEveryDatabase;
import dev.mortise.core.rig.OnRig;
import jakarta.json.JsonObject;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@OnEveryDatabase
class AnswerTest extends OnRig {
    record Visit(LocalDate day, int guests) {
        Visit {
            if (guests > 9) {
                throw new IllegalArgumentException("There is room for nine.");
            }
        }
    }

    static final Question<Visit> VISIT = Question.of("visit", Visit.class).correlatedBy("visit");
    static final JsonObject GOOD = json("{'day':'2030-01-31','guests':2}");

    void asks(Question<?> question) {
        rig.module.tool(
                "ask",
                (label, context) -> context.answer(question)
                        .map(answer -> ToolResult.ok(answer.toString()).endingTurn())
                        .orElse(ToolResult.ask(question, "When?")));
        rig.agent().model.then(call("ask", ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'day':'tomorrow','guests':2}",
                "{'day':'2030-02-30','guests':2}",
                "{'day':'2030-01-31','guests':10}"
            })
    void anAnswerThatCannotBeReadIsRefusedAndLeavesTheQuestionOpen(String unreadable) {
        asks(VISIT);
        Run run = rig.run("Go.");

        assertRefused(() -> rig.answer(run, json(unreadable)), Failure.INVALID);
        assertRefused(() -> rig.runs().signal("visit", json(unreadable)), Failure.INVALID);

        assertThat(rig.answer(run, GOOD).text()).contains("2030-01-31");
    }

    @Test
    void anEarlySignalThatCannotBeReadIsPassedOver() {
        asks(VISIT);
        rig.runs().signal("visit", json("{'day':'tomorrow','guests':2}"));
        rig.runs().signal("visit", GOOD);

        Run run = rig.start("Go.");

        eventually(() -> rig.settled(run).text().contains("2030-01-31"));
    }

    @Test
    void ifOnlyTheStepCanTellThatItIsUnreadableTheQuestionIsAskedAgain() {
        Question<LocalDate> date = Question.of("day", LocalDate.class);
        rig.module.tool(
                "ask",
                (label, context) -> context.answer(date)
                        .map(day -> ToolResult.ok("On " + day).endingTurn())
                        .orElse(ToolResult.ask(Question.of("day", String.class), "When?")));
        rig.agent().model.then(call("ask", ""));

        Run again = rig.answer(rig.run("Go."), Jsons.text("tomorrow"));

        assertThat(again.waits().get(0).prompt()).contains("When?", "could not be read", "tomorrow");
        assertCompleted(rig.answer(again, Jsons.text("2030-01-31")), "On 2030-01-31");
    }

    @Test
    void aSignalThatIsSentAgainUnderItsKeyAnswersOneQuestion() {
        asks(VISIT);
        assertThat(rig.runs().signal("visit", GOOD, "k")).isFalse();
        assertThat(rig.runs().signal("visit", GOOD, "k")).isFalse();
        Run first = rig.start("Go.");
        eventually(() -> rig.settled(first).status().hasEnded());
        Run second = rig.run("Go.");
        rig.crash();

        assertThat(rig.runs().signal("visit", GOOD, "k")).isTrue();

        assertThat(rig.settled(second).status()).isEqualTo(Run.Status.WAITING);
        assertRefused(() -> rig.runs().signal("other", GOOD, "k"), Failure.KEY_REUSED);
        assertThat(rig.runs().as(User.of("other", User.ADMIN)).signal("visit", GOOD, "k"))
                .isTrue();
        assertThat(rig.settled(second).status()).isEqualTo(Run.Status.COMPLETED);
    }
}
