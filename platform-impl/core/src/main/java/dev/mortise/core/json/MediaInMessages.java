package dev.mortise.core.json;

import dev.mortise.api.Message;
import dev.mortise.api.Part;
import dev.mortise.api.ToolResult;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds and replaces the media in messages, those of tools' results among them. */
public final class MediaInMessages {
    private MediaInMessages() {}

    public static Stream<Part.Media> of(Message message) {
        return message.parts().stream()
                .flatMap(part -> part instanceof Part.Media media
                        ? Stream.of(media)
                        : part instanceof Part.Result got ? got.result().media().stream() : Stream.empty());
    }

    public static boolean anyIn(List<Message> messages) {
        for (Message message : messages) {
            for (Part part : message.parts()) {
                if (part instanceof Part.Media
                        || (part instanceof Part.Result got
                                && !got.result().media().isEmpty())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** @param change gives other media, or a text to stand in their place */
    public static List<Message> replaced(List<Message> messages, Function<Part.Media, Part> change) {
        return anyIn(messages)
                ? messages.stream()
                        .map(message -> message.withParts(message.parts().stream()
                                .map(part -> replaced(part, change))
                                .toList()))
                        .toList()
                : messages;
    }

    public static Message replaced(Message message, Function<Part.Media, Part> change) {
        return replaced(List.of(message), change).get(0);
    }

    public static ToolResult replaced(ToolResult result, Function<Part.Media, Part> change) {
        if (result.media().isEmpty()) {
            return result;
        }
        Message changed = Message.of(
                Message.Role.TOOL, result.media().stream().map(change).toList());
        ToolResult kept = result.withMedia(changed.parts(Part.Media.class));
        return changed.text().isEmpty() ? kept : kept.withValue(result.text() + "\n" + changed.text());
    }

    private static Part replaced(Part part, Function<Part.Media, Part> change) {
        if (part instanceof Part.Result got) {
            return Part.result(got.callId(), got.tool(), replaced(got.result(), change));
        }
        return part instanceof Part.Media media ? change.apply(media) : part;
    }
}
