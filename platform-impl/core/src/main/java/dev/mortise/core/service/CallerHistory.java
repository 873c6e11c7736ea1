package dev.mortise.core.service;

import dev.mortise.api.Failure;
import dev.mortise.api.Message;
import dev.mortise.api.Part;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.core.json.Digests;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.json.MessageJson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts a caller's history into the form that every provider accepts, as a session's is. */
final class CallerHistory {
    private static final ToolResult MISSING =
            ToolResult.error("The call has no result, and it is unknown whether it took effect.");

    private final List<Message> said = new ArrayList<>();

    /** By the ids that the caller gave them. An id that comes again stands for the later call. */
    private final Map<String, ToolCall> calls = new HashMap<>();

    private final Map<String, ToolResult> results = new HashMap<>();
    private int callCount;

    private CallerHistory() {}

    /** Blank messages are left out, and each call gets an id of its own and a result directly after it. */
    static List<Message> tidy(List<Message> given, String user, String agent) {
        var history = new CallerHistory();
        given.forEach(history::take);
        List<Message> tidy = new ArrayList<>();
        for (Message message :
                history.said.stream().flatMap(history::withResults).toList()) {
            // What is remembered about a message, such as a summary up to it, must not survive an edit of the history.
            String before = tidy.isEmpty() ? "" : tidy.get(tidy.size() - 1).id();
            tidy.add(message.withId("given/"
                            + Digests.of(Jsons.array()
                                    .add(before)
                                    .add(MessageJson.served(message))
                                    .build()))
                    .withAuthor(message.role() == Message.Role.USER ? user : agent));
        }
        return tidy;
    }

    private void take(Message message) {
        List<Part> parts = new ArrayList<>();
        for (Part part : message.parts()) {
            if (part instanceof Part.Result result) {
                results.put(callOf(result).id(), result.result());
            } else if (part instanceof ToolCall call && message.role() == Message.Role.ASSISTANT) {
                ToolCall renamed = call.withId("call_given_" + callCount++);
                calls.put(call.id(), renamed);
                parts.add(renamed);
            } else if (message.role() == Message.Role.TOOL
                    || !(part instanceof Part.Text || part instanceof Part.Media)) {
                throw Failure.permanent(
                        Failure.INVALID,
                        "The history may hold only text, media, the assistant's calls and their results.");
            } else if (!(part instanceof Part.Text text && text.text().isBlank())) {
                parts.add(part);
            }
        }
        if (!parts.isEmpty()) {
            said.add(Message.of(message.role(), parts));
        }
    }

    private ToolCall callOf(Part.Result result) {
        return Optional.ofNullable(calls.get(result.callId()))
                .orElseThrow(() -> Failure.permanent(
                        Failure.INVALID,
                        "The history has a result for '" + result.callId() + "', and no such call before it."));
    }

    private Stream<Message> withResults(Message message) {
        List<Part.Result> own = message.toolCalls().stream()
                .map(call -> Part.result(call.id(), call.name(), results.getOrDefault(call.id(), MISSING)))
                .toList();
        return own.isEmpty() ? Stream.of(message) : Stream.of(message, Message.of(Message.Role.TOOL, own));
    }
}
