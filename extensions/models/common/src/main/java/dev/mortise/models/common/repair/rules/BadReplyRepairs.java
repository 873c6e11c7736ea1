package dev.mortise.models.common.repair.rules;

import dev.mortise.api.Message;
import java.util.stream.Stream;

/** Tells a model that its turn was empty or its call broken, since the same request tends to get the same reply. */
final class BadReplyRepairs {
    private BadReplyRepairs() {}

    static Stream<Repair> repairs(RejectedRequest rejected) {
        return switch (rejected.rejection().kind()) {
            case EMPTY_TURN -> Stream.of(telling("that its reply was empty", "Your reply was empty. Please go on."));
            case BROKEN_CALL ->
                Stream.of(telling(
                        "what was wrong",
                        "Your last tool call could not be used, and nothing was run ("
                                + rejected.rejection().words()
                                + "). Call only tools that you have, with JSON arguments that fit their schemas."));
            case REQUEST -> Stream.empty();
        };
    }

    private static Repair telling(String what, String note) {
        return new Repair("again, and told " + what)
                .keptFor(Repair.Scope.CALL)
                .rewriting(request ->
                        request.toBuilder().addMessage(Message.user(note)).build());
    }
}
