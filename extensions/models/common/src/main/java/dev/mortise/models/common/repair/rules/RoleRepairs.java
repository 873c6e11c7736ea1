package dev.mortise.models.common.repair.rules;

import dev.mortise.api.Message;
import dev.mortise.api.Message.Role;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.Part;
import dev.mortise.models.common.message.HistoryNormalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Meets a server's rules for which roles there are, and in which order they speak. */
final class RoleRepairs {
    private static final Message RESULTS_RECEIVED = Message.assistant("I have the results.");
    private static final String ORDER =
            "\\broles?\\b|alternat|in turn|in a row|consecutive|successive|(first|last|final) message"
                    + "|(start|begin|end)s? with (an? |the )?.?(user|assistant)|same turn|prefill|user (turn|query)"
                    + "|(after|follows?) (an? |the )?.?(tool|function|assistant|user)";

    private static final Repair ALTERNATING = new Repair("with the user and the assistant speaking in turn")
            .at(Repair.Stage.ROLES)
            .rewritingMessages(RoleRepairs::alternating);
    private static final Repair NO_SYSTEM = new Repair("with its instructions in the user's first message")
            .at(Repair.Stage.INSTRUCTIONS)
            .rewriting(RoleRepairs::withoutSystem);

    private RoleRepairs() {}

    static Stream<Repair> repairs(RejectedRequest rejected) {
        Stream.Builder<Repair> repairs = Stream.builder();
        if (rejected.mentions(ORDER)) {
            repairs.add(ALTERNATING);
        }
        // A chat template that has no system role may say only that the roles must alternate.
        if (rejected.mentions("system|developer|alternate")) {
            repairs.add(NO_SYSTEM);
        }
        return repairs.build();
    }

    /** The user speaks first and last, no role speaks twice, and the assistant speaks after results. */
    private static List<Message> alternating(List<Message> messages) {
        List<Message> ordered = new ArrayList<>();
        for (Message message : messages) {
            Role last = ordered.isEmpty()
                    ? Role.ASSISTANT
                    : ordered.get(ordered.size() - 1).role();
            if (last == Role.USER && message.role() == Role.USER) {
                ordered.add(joined(ordered.remove(ordered.size() - 1), message));
                continue;
            }
            if (last == Role.ASSISTANT && message.role() == Role.ASSISTANT) {
                ordered.add(HistoryNormalizer.CONTINUE_PROMPT);
            } else if (last == Role.TOOL && message.role() == Role.USER) {
                ordered.add(RESULTS_RECEIVED);
            }
            ordered.add(message);
        }
        if (ordered.isEmpty() || ordered.get(ordered.size() - 1).role() == Role.ASSISTANT) {
            ordered.add(HistoryNormalizer.CONTINUE_PROMPT);
        }
        return ordered;
    }

    private static ModelRequest withoutSystem(ModelRequest request) {
        if (request.instructions().isEmpty()) {
            return request;
        }
        Message instructions = Message.user(String.join("\n\n", request.instructions()));
        List<Message> messages = new ArrayList<>(request.messages());
        boolean userFirst = !messages.isEmpty() && messages.get(0).role() == Role.USER;
        messages.add(0, userFirst ? joined(instructions, messages.remove(0)) : instructions);
        return request.toBuilder().instructions(List.of()).messages(messages).build();
    }

    private static Message joined(Message first, Message second) {
        List<Part> parts = new ArrayList<>(first.parts());
        parts.addAll(second.parts());
        int seam = first.parts().size();
        if (parts.get(seam) instanceof Part.Text text) {
            parts.set(seam, Part.text("\n\n" + text.text()));
        }
        return second.withParts(parts);
    }
}
