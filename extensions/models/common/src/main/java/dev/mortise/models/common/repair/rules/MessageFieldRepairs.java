package dev.mortise.models.common.repair.rules;

import static dev.mortise.models.common.json.LenientJson.JSON;
import static dev.mortise.models.common.json.LenientJson.object;
import static dev.mortise.models.common.json.LenientJson.objects;
import static dev.mortise.models.common.json.LenientJson.text;
import static dev.mortise.models.common.repair.rules.BodyFields.each;
import static dev.mortise.models.common.repair.rules.BodyFields.field;
import static dev.mortise.models.common.repair.rules.BodyFields.with;

import dev.mortise.api.Part;
import dev.mortise.models.common.message.HistoryNormalizer;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Adds the fields that a server demands in a history, and leaves out those that it will not have back. */
final class MessageFieldRepairs {
    private static final String DEMANDED = "missing|must|need|requir|empty|pass(ed)? back";
    private static final String STALE = "signature|encrypted|decrypt|thinking.{0,40}(modified|bound|prefix|mismatch)"
            + "|required following item|item with id";

    /** Some servers take an empty text for none. */
    private static final Repair REASONING = inReplies(
            "with reasoning_content in each of its replies",
            reply -> text(reply, "reasoning_content").isEmpty()
                    ? with(reply, "reasoning_content", JSON.createValue(" "))
                    : reply);

    private static final Repair SIGNATURE = inReplies(
            "with Google's placeholder for a thought signature that a call lacks", MessageFieldRepairs::signed);
    private static final Repair CONTENT = inReplies(
            "with an empty text beside calls that have none",
            reply ->
                    JsonValue.NULL.equals(reply.get("content")) ? with(reply, "content", JSON.createValue("")) : reply);
    private static final Repair NAMES =
            new Repair("with the tool's name in each result").editing(MessageFieldRepairs::withNamedResults);
    private static final Repair NO_IDS = new Repair("without the ids of calls")
            .editing(body -> each(body, "contents", content -> each(content, "parts", MessageFieldRepairs::withoutId)));

    private MessageFieldRepairs() {}

    static Stream<Repair> repairs(RejectedRequest rejected) {
        Stream.Builder<Repair> repairs = Stream.builder();
        boolean demanded = rejected.mentions(DEMANDED);
        if (demanded && rejected.names("reasoning_content")) {
            repairs.add(REASONING);
        }
        if (demanded && rejected.names("thought_signature")) {
            repairs.add(SIGNATURE);
        }
        if (demanded && rejected.names("name")) {
            repairs.add(NAMES);
        }
        if (rejected.names("content") && (demanded || rejected.mentions("null|none|string"))) {
            repairs.add(CONTENT);
        }
        if (rejected.mentions("unknown name \\W*id\\b")) {
            repairs.add(NO_IDS);
        }
        if (rejected.mentions(STALE)) {
            repairs.add(withoutStaleReasoning(rejected));
        } else if (rejected.mentions(
                "reasoning.?(content|details|text)|thinking_blocks|extra_content|messages.{0,60}reasoning")) {
            repairs.add(withoutReasoning("without its earlier reasoning", data -> true));
        }
        return repairs.build();
    }

    private static Repair withoutStaleReasoning(RejectedRequest rejected) {
        Set<String> stale = rejected.request().messages().stream()
                .flatMap(message -> message.parts(Part.Opaque.class).stream())
                .map(kept -> HistoryNormalizer.stableIdFor(kept.data()))
                .collect(Collectors.toUnmodifiableSet());
        return withoutReasoning(
                        "without the reasoning that it no longer accepts",
                        kept -> stale.contains(HistoryNormalizer.stableIdFor(kept.data())))
                .about(stale)
                .keptFor(Repair.Scope.SESSION);
    }

    private static Repair withoutReasoning(String description, Predicate<Part.Opaque> which) {
        return new Repair(description)
                .rewritingEachMessage(message -> message.withParts(message.parts().stream()
                        .filter(part -> !(part instanceof Part.Opaque kept && which.test(kept)))
                        .toList()));
    }

    private static Repair inReplies(String description, UnaryOperator<JsonObject> change) {
        return new Repair(description)
                .editing(body -> each(
                        body,
                        "messages",
                        message -> text(message, "role").equals("assistant") ? change.apply(message) : message));
    }

    private static JsonObject signed(JsonObject reply) {
        List<JsonObject> calls = objects(reply, "tool_calls");
        return calls.isEmpty() || calls.get(0).containsKey("extra_content")
                ? reply
                : JSON.createPointer("/tool_calls/0/extra_content")
                        .add(reply, field("google", field("thought_signature", "skip_thought_signature_validator")));
    }

    private static JsonObject withNamedResults(JsonObject body) {
        Map<String, String> tools = new HashMap<>();
        return each(body, "messages", message -> {
            objects(message, "tool_calls")
                    .forEach(call -> tools.put(text(call, "id"), text(object(call, "function"), "name")));
            String tool = tools.get(text(message, "tool_call_id"));
            return tool == null ? message : with(message, "name", JSON.createValue(tool));
        });
    }

    private static JsonObject withoutId(JsonObject part) {
        return Stream.of("functionCall", "functionResponse")
                .filter(part::containsKey)
                .findFirst()
                .map(kind -> with(part, kind, BodyFields.without(object(part, kind), "id")))
                .orElse(part);
    }
}
