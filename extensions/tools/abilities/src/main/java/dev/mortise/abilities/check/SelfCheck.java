package dev.mortise.abilities.check;

import dev.mortise.abilities.common.ConversationTranscript;
import dev.mortise.api.Failure;
import dev.mortise.api.Hook;
import dev.mortise.api.Message;
import dev.mortise.api.StepContext;
import dev.mortise.api.Turn;
import java.util.List;
import java.util.Map;

/** A hook that delivers an answer only once a checker has passed it, and otherwise sends the work back. */
public final class SelfCheck implements Hook {
    /** The error code of a run whose last try did not pass. */
    public static final String CHECK_FAILED = "check_failed";

    public static final int DEFAULT_TRIES = 3;

    private final Checker checker;
    private final int tries;

    private SelfCheck(Checker checker, int tries) {
        this.checker = checker;
        this.tries = tries;
    }

    public static SelfCheck by(Checker checker) {
        return new SelfCheck(checker, DEFAULT_TRIES);
    }

    /**
     * The run fails once this many answers of a turn have been sent back, by whichever check, the last one included. Each retry of the run then asks for one more.
     */
    public SelfCheck tries(int tries) {
        if (tries < 1) {
            throw new IllegalArgumentException("A check needs at least 1 try, not " + tries);
        }
        return new SelfCheck(checker, tries);
    }

    @Override
    public Turn afterAgent(Turn turn, StepContext context) {
        if (turn.feedback().isPresent()) {
            return turn;
        }
        List<String> faults = checker.faults(turn, context);
        context.note("self-check", Map.of("passed", faults.isEmpty(), "faults", faults));
        if (faults.isEmpty()) {
            return turn;
        }
        String reasons = "\n- " + String.join("\n- ", faults);
        if (timesSentBack(context) + 1 >= tries && context.retries() == 0) {
            throw Failure.permanent(
                    CHECK_FAILED,
                    "No answer passed the check in " + tries + " tries. The last one's faults:" + reasons);
        }
        return turn.again("Your answer did not pass the check. Mend this, and give the whole answer again:" + reasons);
    }

    /** Within a turn, only feedback comes in the user's role. */
    private static long timesSentBack(StepContext context) {
        List<Message> history = context.history();
        return history.stream()
                .skip(ConversationTranscript.currentTurn(history, context) + 1L)
                .filter(message -> message.role() == Message.Role.USER)
                .count();
    }
}
