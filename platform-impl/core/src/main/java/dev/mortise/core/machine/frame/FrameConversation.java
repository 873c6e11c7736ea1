package dev.mortise.core.machine.frame;

import dev.mortise.api.Message;
import dev.mortise.api.Part;
import dev.mortise.api.ToolCall;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The messages of a run as one frame sees them.
 *
 * @param turnStart the index of the first message that this frame added
 * @param drafts the ids of answers that were sent back, and of the feedback on them
 */
public record FrameConversation(
        String runId, Message input, List<Message> messages, int turnStart, List<String> drafts) {
    /** A new conversation in the same run. */
    FrameConversation about(String step, Message task) {
        Message identified = task.withId(idAt(step));
        return new FrameConversation(runId, identified, List.of(identified), 1, List.of());
    }

    /** This conversation with the input as a frame's own hooks left it, if they changed it. */
    FrameConversation withInput(@Nullable Message reviewed) {
        return reviewed == null
                ? this
                : new FrameConversation(
                        runId, reviewed, ImmutableCopies.replacing(messages, input, reviewed), turnStart, drafts);
    }

    /** This conversation as a member finds it when its turn begins. */
    FrameConversation joined() {
        return new FrameConversation(runId, input, messages, messages.size(), List.of());
    }

    /** Adds a message under an id made from its step's. A blank one is left out, since providers refuse it. */
    FrameConversation plus(String step, Message message) {
        boolean blank = message.parts().stream()
                .allMatch(part -> part instanceof Part.Opaque
                        || (part instanceof Part.Text text && text.text().isBlank()));
        return blank ? this : plus(List.of(message.withId(idAt(step))));
    }

    FrameConversation plus(List<Message> identified) {
        return new FrameConversation(runId, input, ImmutableCopies.plus(messages, identified), turnStart, drafts);
    }

    FrameConversation plusDraft(String step, Message message) {
        return new FrameConversation(
                runId,
                input,
                plus(step, message).messages,
                turnStart,
                ImmutableCopies.plus(drafts, List.of(idAt(step))));
    }

    public List<Message> before() {
        return messages.subList(0, turnStart);
    }

    /** What this frame added, less the drafts. */
    List<Message> own() {
        return messages.subList(turnStart, messages.size()).stream()
                .filter(message -> !drafts.contains(message.id()))
                .toList();
    }

    List<ToolCall> callsOfTurn() {
        return own().stream().flatMap(message -> message.toolCalls().stream()).toList();
    }

    private String idAt(String step) {
        return runId + "/" + step;
    }
}
