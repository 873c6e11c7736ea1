package dev.mortise.models.common.repair.rules;

import dev.mortise.api.Message;
import dev.mortise.api.Part;
import dev.mortise.api.ToolCall;
import dev.mortise.models.common.message.HistoryNormalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Gives calls ids of nine letters and digits, each used once, which the strictest servers demand and all take. */
final class CallIdRepairs {
    private static final Repair SHORT =
            new Repair("with call ids of nine letters and digits").rewritingMessages(CallIdRepairs::shortened);

    private CallIdRepairs() {}

    static Stream<Repair> repairs(RejectedRequest rejected) {
        return rejected.mentions("(\\b|_|use|call)ids?\\b") && rejected.mentions("call|tool")
                ? Stream.of(SHORT)
                : Stream.empty();
    }

    private static List<Message> shortened(List<Message> messages) {
        Set<String> used = new HashSet<>();
        Map<String, String> latest = new HashMap<>();
        List<Message> rewritten = new ArrayList<>();
        for (Message message : messages) {
            List<Part> parts = new ArrayList<>();
            for (Part part : message.parts()) {
                if (part instanceof ToolCall call) {
                    String id = call.id();
                    while (!id.matches("[A-Za-z0-9]{9}") || !used.add(id)) {
                        id = HistoryNormalizer.stableIdFor(id).replace("-", "").substring(0, 9);
                    }
                    latest.put(call.id(), id);
                    parts.add(call.withId(id));
                } else if (part instanceof Part.Result result) {
                    String id = latest.getOrDefault(result.callId(), result.callId());
                    parts.add(Part.result(id, result.tool(), result.result()));
                } else {
                    parts.add(part);
                }
            }
            rewritten.add(message.withParts(parts));
        }
        return rewritten;
    }
}
