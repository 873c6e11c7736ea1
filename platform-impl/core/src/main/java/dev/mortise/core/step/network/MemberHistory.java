package dev.mortise.core.step.network;

import dev.mortise.api.Message;
import dev.mortise.api.Part;
import dev.mortise.api.ToolCall;
import dev.mortise.core.catalog.HookPoint;
import dev.mortise.core.json.Digests;
import dev.mortise.core.step.execution.StepExecution;
import dev.mortise.core.step.execution.StepFailed;
import dev.mortise.core.step.extension.HookChain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * What others have said, as a member's input hooks leave it. It is not journaled, since that would copy a session into each of
 * its runs, where erasing an earlier run could not reach.
 */
public record MemberHistory(StepExecution execution, List<HookChain.Tier> tiers) {
    private static final String WITHHELD = "[withheld]";

    public static MemberHistory of(StepExecution execution) {
        return new MemberHistory(execution, execution.enclosing().memberHooks());
    }

    /** The input was reviewed when the turn began, and the turn's own messages are at the end. */
    public List<Message> of(List<Message> history) {
        if (isPlain()) {
            return history;
        }
        List<Message> seen = new ArrayList<>();
        int turnStart = history.size() - execution.view().turn().size();
        for (Message message : history) {
            boolean own = seen.size() >= turnStart
                    || message.id().equals(execution.view().input().id())
                    || (message.role() != Message.Role.USER
                            && message.author().equals(execution.agent().name()));
            seen.add(own ? message : reviewed(message, seen));
        }
        return Collections.unmodifiableList(seen);
    }

    public String ofInstruction(String text) {
        return isPlain() ? text : text(Digests.of(text), text, List.of());
    }

    private boolean isPlain() {
        return tiers.isEmpty() || !new HookChain(execution, tiers).anyAt(HookPoint.ON_INPUT);
    }

    private Message reviewed(Message message, List<Message> before) {
        if (message.role() == Message.Role.USER) {
            return message.withParts(passed(message.id(), message, before).parts());
        }
        List<Part> parts = new ArrayList<>();
        for (Part part : message.parts()) {
            parts.add(reviewed(message.id() + " " + parts.size(), part, before));
        }
        return message.withParts(parts);
    }

    /** Others' calls and results reach a member only as reports in words, so they need not stay JSON. */
    private Part reviewed(String id, Part part, List<Message> before) {
        if (part instanceof Part.Text said) {
            return Part.text(text(id, said.text(), before));
        } else if (part instanceof Part.Result got) {
            return Part.result(
                    got.callId(),
                    got.tool(),
                    got.result().withValue(text(id, got.result().text(), before)));
        } else if (part instanceof ToolCall call) {
            String arguments = call.malformedArguments().orElseGet(call.arguments()::toString);
            String reviewed = text(id, arguments, before);
            return reviewed.equals(arguments)
                    ? call
                    : ToolCall.malformed(call.name(), reviewed).withId(call.id());
        }
        return part;
    }

    private String text(String id, String text, List<Message> before) {
        return passed(id, Message.user(text), before).text();
    }

    /** An old message that a hook refuses must not fail every later turn of its session. */
    private Message passed(String id, Message message, List<Message> before) {
        String key = tiers.stream().map(tier -> tier.listedBy().name()).toList() + id;
        Map<String, Message> known = execution.attempt().runAccess().reviewedMessages();
        try {
            Message reviewed = known.get(key);
            if (reviewed == null) {
                reviewed = new HookChain(execution.isolated(before), tiers)
                        .in("earlier " + id)
                        .onInput(message);
                known.put(key, reviewed);
            }
            return reviewed;
        } catch (StepFailed refused) {
            if (refused.isAtLimit()) {
                throw refused;
            }
            return Message.user(WITHHELD);
        }
    }
}
