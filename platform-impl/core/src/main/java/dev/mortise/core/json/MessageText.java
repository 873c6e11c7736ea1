package dev.mortise.core.json;

import dev.mortise.api.Message;
import dev.mortise.api.Part;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** A message as a person would quote it. */
public final class MessageText {
    private MessageText() {}

    /** Its text, with the name or the type of each file in its place. */
    public static String of(Message message) {
        return message.parts().stream()
                .map(MessageText::of)
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    /** The beginning of a text on one line, without the characters that some databases refuse. */
    public static String excerpt(String text, int length) {
        var line = new StringBuilder();
        text.codePoints()
                .limit(length)
                .map(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE ? ' ' : c)
                .forEach(line::appendCodePoint);
        String start = StringUtils.normalizeSpace(line.toString());
        return line.length() < text.length() ? start + "…" : start;
    }

    private static String of(Part part) {
        if (part instanceof Part.Media media) {
            return "[" + (media.name().isEmpty() ? media.mediaType() : media.name()) + "]";
        }
        return part instanceof Part.Text text ? text.text() : "";
    }
}
