package dev.mortise.abilities.common;

import dev.mortise.api.Key;
import dev.mortise.api.Message;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.Part;
import dev.mortise.api.StepContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Shows a model text that changes during a run. It goes after the latest message, and stays there in later rounds, so each request
 * begins as the last one did. A provider's cache needs that, which is why the text is no part of the instructions.
 */
public final class Reminders {
    private static final String OPENING = "\n\n<reminder>\n";

    /** Past this many characters the outdated ones are dropped, which costs one miss of the cache. */
    private static final int MAX_OUTDATED = 16_000;

    /** @param after the id of the message that it follows */
    record Shown(String after, String text) {}

    private Reminders() {}

    /**
     * The request with the reminders of this topic so far, and with a new one if the text has changed.
     *
     * @param text empty while there is nothing to say
     * @param ifGone what to say once there is nothing to say any more
     */
    public static ModelRequest show(
            String topic, String text, String ifGone, ModelRequest request, StepContext context) {
        Key<List<Shown>> key = Key.listOf("reminders." + topic + "." + context.agent(), Shown.class)
                .internal();
        Set<String> ids = request.messages().stream().map(Message::id).collect(Collectors.toSet());
        List<Shown> shown = new ArrayList<>(context.state().get(key).orElse(List.of()));
        shown.removeIf(reminder -> !ids.contains(reminder.after()));
        String now = text.isEmpty() && !shown.isEmpty() ? ifGone : text;
        Optional<String> place = lastPlace(request);
        if (place.isEmpty()) {
            return request.toBuilder().addInstruction(text).build();
        } else if (!now.equals(
                shown.isEmpty() ? "" : shown.get(shown.size() - 1).text())) {
            if (shown.stream().mapToInt(reminder -> reminder.text().length()).sum() > MAX_OUTDATED) {
                shown.clear();
                context.state().remove(key);
            }
            shown.add(new Shown(place.get(), now));
            context.state().append(key, shown.get(shown.size() - 1));
        }
        ModelRequest reminded = request;
        for (Shown reminder : shown) {
            reminded = after(reminder.after(), reminder.text(), reminded);
        }
        return reminded;
    }

    /** The request with a reminder after one of its messages. */
    public static ModelRequest after(String messageId, String text, ModelRequest request) {
        return request.toBuilder()
                .messages(request.messages().stream()
                        .map(message -> message.id().equals(messageId)
                                ? followedBy(OPENING + text + "\n</reminder>", message)
                                : message)
                        .toList())
                .build();
    }

    /** Where the reminders at the end of a result begin, or its length if it has none. */
    public static int startIn(String result) {
        int start = result.endsWith("</reminder>") ? result.indexOf(OPENING) : -1;
        return start < 0 ? result.length() : start;
    }

    private static Optional<String> lastPlace(ModelRequest request) {
        return request.messages().stream()
                .filter(message -> message.role() != Message.Role.ASSISTANT)
                .map(Message::id)
                .filter(id -> !id.isEmpty())
                .reduce((earlier, later) -> later);
    }

    /** After results it joins the last of them, since many servers take no user's message there. */
    private static Message followedBy(String text, Message message) {
        List<Part> parts = new ArrayList<>(message.parts());
        if (!parts.isEmpty() && parts.get(parts.size() - 1) instanceof Part.Result last) {
            parts.set(
                    parts.size() - 1,
                    Part.result(
                            last.callId(),
                            last.tool(),
                            last.result().withValue(last.result().text() + text)));
        } else {
            parts.add(Part.text(text));
        }
        return message.withParts(parts);
    }
}
