package dev.mortise.simulation.application;

import dev.mortise.api.Approval;
import dev.mortise.api.Approvers;
import dev.mortise.api.Failure;
import dev.mortise.api.Hook;
import dev.mortise.api.Question;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.Turn;
import dev.mortise.api.Verdict;
import dev.mortise.simulation.world.Marks;
import dev.mortise.simulation.world.People;
import java.time.Duration;
import java.util.Optional;

/** The application's own hooks. */
final class Hooks {
    private Hooks() {}

    /** Has a person say what became of a call that failed, or whose outcome was lost. */
    static final class AskingAboutErrors implements Hook {
        private static final Question<Boolean> TOOK_EFFECT = Question.of("took-effect", Boolean.class);

        @Override
        public Optional<ToolResult> onToolError(ToolCall call, Failure failure, StepContext context) {
            return Optional.of(context.answer(TOOK_EFFECT)
                    .map(took -> ToolResult.error(took ? "It took effect." : "It did not."))
                    .orElseGet(() -> ToolResult.ask(TOOK_EFFECT, "Did it take effect?")));
        }
    }

    /** Replaces the answers that are marked for that. */
    static final class Editing implements Hook {
        @Override
        public Turn afterAgent(Turn turn, StepContext context) {
            return Marks.in(turn.message().text(), Marks.REPLACED).isEmpty() ? turn : turn.withText("Edited.");
        }
    }

    /** A global hook that has one role approve every wire, or after a while the deputy, and in the end denies it. */
    record Approving(String role) implements Hook {
        @Override
        public Verdict<ToolCall, ToolResult> beforeTool(ToolCall call, StepContext context) {
            return call.name().equals(Tools.WIRE)
                    ? Verdict.approval(
                            call,
                            "Wire it?",
                            Approval.by(Approvers.roles(role))
                                    .remindingEvery(Duration.ofMinutes(40))
                                    .escalatingAfter(Duration.ofMinutes(90), Approvers.persons(People.DEPUTY))
                                    .deniedAfter(Duration.ofMinutes(210)))
                    : Verdict.proceed(call);
        }
    }
}
