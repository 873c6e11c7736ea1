package dev.mortise.models.common.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.api.Message;
import dev.mortise.api.Message.Role;
import dev.mortise.api.Part;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import jakarta.json.JsonStructure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** Rewrites a history into one that strict services accept, whichever models and tools made it. */
public final class HistoryNormalizer {
    private static final Pattern SAFE = Pattern.compile("[\\w-]{1,64}");

    /** What the user says where the order of roles needs a message. */
    public static final Message CONTINUE_PROMPT = Message.user("Go on.");

    private HistoryNormalizer() {}

    /** No blank message or result, only valid tool names, and the media of results in a message after them. */
    public static List<Message> plain(List<Message> messages) {
        List<Message> plain = new ArrayList<>();
        for (Message message : messages) {
            List<Part> parts = new ArrayList<>(message.parts());
            parts.removeIf(part -> part instanceof Part.Text text && text.text().isBlank());
            parts.replaceAll(HistoryNormalizer::plain);
            if (parts.size() > message.parts(Part.Opaque.class).size()) {
                plain.add(message.withParts(parts));
            } else if (message.role() == Role.USER) {
                plain.add(Message.user("(empty message)").withId(message.id()));
            }
            mediaOfResults(message).map(media -> media.withId(message.id())).ifPresent(plain::add);
        }
        return plain;
    }

    /** A plain history with safe call ids and this model's reasoning alone; the user speaks first, last and between replies. */
    public static List<Message> strict(List<Message> messages, String reasoningOwner) {
        List<Message> strict = new ArrayList<>();
        Role last = Role.ASSISTANT;
        for (Message message : messages) {
            if (last == Role.ASSISTANT && message.role() == Role.ASSISTANT) {
                strict.add(CONTINUE_PROMPT);
            }
            strict.add(message.withParts(message.parts().stream()
                    .filter(part -> !(part instanceof Part.Opaque data)
                            || data.provider().equals(reasoningOwner))
                    .map(HistoryNormalizer::withSafeId)
                    .toList()));
            last = message.role();
        }
        if (last == Role.ASSISTANT) {
            strict.add(CONTINUE_PROMPT);
        }
        return strict;
    }

    /** A result for a protocol that has no flag for a failed call. */
    public static String textOf(ToolResult result) {
        return result.isError() ? "Error: " + result.text() : result.text();
    }

    /** An id of 36 safe characters, which is the same each time. */
    public static String stableIdFor(String callId) {
        return UUID.nameUUIDFromBytes(callId.getBytes(UTF_8)).toString();
    }

    private static Part plain(Part part) {
        if (part instanceof Part.Media media) {
            return new Attachment(media).readable();
        } else if (part instanceof ToolCall call) {
            return ToolCall.of(safeName(call.name()), call.arguments()).withId(call.id());
        } else if (part instanceof Part.Result given) {
            ToolResult result = given.result().withMedia(List.of());
            return Part.result(
                    given.callId(),
                    safeName(given.tool()),
                    !(result.value() instanceof JsonStructure) && result.text().isBlank()
                            ? result.withValue("(no output)")
                            : result);
        }
        return part;
    }

    private static Optional<Message> mediaOfResults(Message message) {
        List<Part> parts = new ArrayList<>();
        for (Part.Result result : message.parts(Part.Result.class)) {
            if (!result.result().media().isEmpty()) {
                parts.add(Part.text("[From the tool " + result.tool() + ", not from the user:]"));
                result.result().media().forEach(media -> parts.add(plain(media)));
            }
        }
        return parts.isEmpty() ? Optional.empty() : Optional.of(Message.of(Role.USER, parts));
    }

    private static Part withSafeId(Part part) {
        if (part instanceof ToolCall call) {
            return call.withId(safeId(call.id()));
        }
        return part instanceof Part.Result result
                ? Part.result(safeId(result.callId()), result.tool(), result.result())
                : part;
    }

    private static String safeId(String id) {
        return SAFE.matcher(id).matches() ? id : stableIdFor(id);
    }

    private static String safeName(String tool) {
        return SAFE.matcher(tool).matches() ? tool : "invalid_tool_name";
    }
}
