package dev.mortise.core.step.network;

import dev.mortise.api.Message;
import dev.mortise.api.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A network's conversation as one member is told it. The others' messages become reports from the user's side, so that
 * it does not take their words for its own, nor meet calls to tools that it lacks.
 */
public final class MemberReports {
    private MemberReports() {}

    public static List<Message> to(String agent, List<Message> conversation) {
        List<Message> told = new ArrayList<>();
        for (Message message : conversation) {
            boolean reported =
                    message.role() != Message.Role.USER && !message.author().equals(agent);
            told.add(
                    reported
                            ? Message.user(reportOf(message))
                                    .withId(message.id())
                                    .withAuthor(message.author())
                            : message);
        }
        if (!told.isEmpty() && told.get(told.size() - 1).role() == Message.Role.ASSISTANT) {
            told.add(Message.user("It is your turn again."));
        }
        return told;
    }

    private static String reportOf(Message message) {
        String who = "[" + message.author() + "] ";
        return Stream.of(
                        Stream.of(message.text())
                                .filter(text -> !text.isBlank())
                                .map(text -> who + "said: " + text),
                        message.toolCalls().stream().map(call -> who + "called " + call),
                        message.parts(Part.Result.class).stream()
                                .map(result -> who + "got from " + result.tool() + ": " + result.result()),
                        message.parts(Part.Media.class).stream().map(media -> who + "gave " + media))
                .flatMap(lines -> lines)
                .collect(Collectors.joining("\n"));
    }
}
