package dev.mortise.abilities.history;

import dev.mortise.abilities.common.Reminders;
import dev.mortise.abilities.common.Texts;
import dev.mortise.api.Message;
import dev.mortise.api.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Makes a conversation smaller without parting a call from its result. */
final class HistoryTrimmer {
    private static final int MIN_RESULT_LENGTH = 200;

    private HistoryTrimmer() {}

    /** The earliest user turn from which the rest fits the room or, failing that, the live turn. */
    static int firstIndexToKeep(List<Message> messages, int live, long room, ToLongFunction<Message> size) {
        int cut = live;
        long used = 0;
        for (int index = messages.size() - 1; index >= 0; index--) {
            used += size.applyAsLong(messages.get(index));
            if (used > room) {
                break;
            }
            if (index < live && messages.get(index).role() == Message.Role.USER) {
                cut = index;
            }
        }
        return cut;
    }

    static List<Message> shortenBeforeLast(int count, List<Message> messages) {
        return IntStream.range(0, messages.size())
                .mapToObj(index ->
                        index < messages.size() - count ? shortened(messages.get(index), 0) : messages.get(index))
                .toList();
    }

    /** Shortens results, oldest first and each no further than is needed, until so many tokens are saved. */
    static List<Message> shortenBy(long excess, List<Message> messages) {
        List<Message> result = new ArrayList<>();
        long left = excess;
        for (Message message : messages) {
            long size = TokenEstimator.of(message);
            Message kept =
                    left > 0 ? shortened(message, 1 - (left + TokenEstimator.CUT_MARK) / (double) size) : message;
            left -= size - TokenEstimator.of(kept);
            result.add(kept);
        }
        return result;
    }

    private static Message shortened(Message message, double share) {
        return message.withParts(message.parts().stream()
                .map(part -> part instanceof Part.Result result ? shortened(result, share) : part)
                .toList());
    }

    private static Part shortened(Part.Result part, double share) {
        String text = part.result().text();
        int end = Reminders.startIn(text);
        String kept = Texts.shortened(
                        text.substring(0, end),
                        Math.max(MIN_RESULT_LENGTH, (int) (text.length() * share) - (text.length() - end)))
                + text.substring(end);
        return kept.equals(text)
                ? part
                : Part.result(part.callId(), part.tool(), part.result().withValue(kept));
    }
}
