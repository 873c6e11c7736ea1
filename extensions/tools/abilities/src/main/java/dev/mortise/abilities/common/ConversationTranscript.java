package dev.mortise.abilities.common;

import dev.mortise.api.Message;
import dev.mortise.api.Part;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writes messages out for a model that is to read about a conversation, not take part in it. */
public final class ConversationTranscript {
    private static final int RESULT_LENGTH = 4_000;

    private ConversationTranscript() {}

    public static String of(List<Message> messages) {
        return messages.stream()
                .flatMap(message -> message.parts().stream().flatMap(part -> line(message, part).stream()))
                .collect(Collectors.joining("\n"));
    }

    /** The index of the message that the agent is working on, which is not the last user's if work was sent back. */
    public static int currentTurn(List<Message> messages, StepContext context) {
        int lastOfUser = -1;
        for (int index = messages.size() - 1; index >= 0; index--) {
            Message message = messages.get(index);
            if (message.role() == Message.Role.USER) {
                if (message.id().equals(context.input().id())) {
                    return index;
                }
                lastOfUser = Math.max(lastOfUser, index);
            }
        }
        return Math.max(lastOfUser, 0);
    }

    private static Optional<String> line(Message message, Part part) {
        String speaker = message.role().name().toLowerCase(Locale.ROOT);
        if (part instanceof Part.Text text) {
            return Optional.of(speaker + ": " + text.text());
        }
        if (part instanceof Part.Media media) {
            return Optional.of(speaker + " attached " + media + " " + media.name());
        }
        if (part instanceof ToolCall call) {
            return Optional.of(speaker + " called " + call);
        }
        if (part instanceof Part.Result result) {
            return Optional.of(result.tool() + " returned: "
                    + Texts.shortened(result.result().toString(), RESULT_LENGTH));
        }
        return Optional.empty();
    }
}
