package dev.mortise.models.compatible;

import static dev.mortise.models.common.json.LenientJson.JSON;
import static dev.mortise.models.common.json.LenientJson.object;
import static dev.mortise.models.common.json.LenientJson.objects;
import static dev.mortise.models.common.json.LenientJson.text;

import dev.mortise.models.common.http.ReplySizeLimit;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Gathers the parts of a reply that are for its server alone, which wants them back unchanged. */
final class ReasoningCollector {
    /** In the kept data: the fields to add to the message. */
    static final String FIELDS = "fields";
    /** In the kept data: the think block that began the text. */
    static final String THINKING = "thinking";
    /** In the kept data: each call's {@code extra_content}, in call order. */
    static final String CALLS = "calls";

    private static final List<String> TEXT_FIELDS =
            List.of("reasoning_content", "reasoning", "reasoning_text", "reasoning_opaque");
    private static final List<String> BLOCK_FIELDS = List.of("reasoning_details", "thinking_blocks");

    private final ReplySizeLimit limit;
    private final Map<String, StringBuilder> texts = new LinkedHashMap<>();
    private final Map<String, List<Block>> blocks = new LinkedHashMap<>();
    private JsonObject extra = JsonValue.EMPTY_JSON_OBJECT;

    ReasoningCollector(ReplySizeLimit limit) {
        this.limit = limit;
    }

    void add(JsonObject message, boolean whole) {
        for (String field : TEXT_FIELDS) {
            if (message.get(field) instanceof JsonString piece) {
                texts.computeIfAbsent(field, key -> new StringBuilder()).append(limit.admit(piece.getString()));
            }
        }
        for (String field : BLOCK_FIELDS) {
            objects(message, field).forEach(block -> addBlock(field, block, whole));
        }
        if (!object(message, "extra_content").isEmpty()) {
            extra = object(message, "extra_content");
        }
    }

    void addBlock(String field, JsonObject piece, boolean whole) {
        List<Block> earlier = blocks.computeIfAbsent(field, key -> new ArrayList<>());
        if (whole || earlier.isEmpty() || !earlier.get(earlier.size() - 1).isContinuedBy(piece)) {
            earlier.add(new Block());
        }
        earlier.get(earlier.size() - 1).add(piece);
    }

    /** The data to keep, if there is any. It also marks long call ids as the server's own. */
    Optional<String> keep(String thinking, List<PartialToolCall> calls) {
        boolean plainCalls = calls.stream()
                .allMatch(call -> call.extra().isEmpty() && call.id().length() <= ChatHistoryWriter.ID_LENGTH);
        if (plainCalls && thinking.isEmpty() && texts.isEmpty() && blocks.isEmpty() && extra.isEmpty()) {
            return Optional.empty();
        }
        JsonObjectBuilder fields = JSON.createObjectBuilder();
        texts.forEach((field, text) -> fields.add(field, text.toString()));
        blocks.forEach((field, list) -> fields.add(
                field, JSON.createArrayBuilder(list.stream().map(Block::toJson).toList())));
        if (!extra.isEmpty()) {
            fields.add("extra_content", extra);
        }
        return Optional.of(JSON.createObjectBuilder()
                .add(FIELDS, fields)
                .add(THINKING, thinking)
                .add(
                        CALLS,
                        JSON.createArrayBuilder(
                                calls.stream().map(PartialToolCall::extra).toList()))
                .build()
                .toString());
    }

    /** A block of reasoning. In a stream its text comes in pieces, and its signature last. */
    private final class Block {
        private static final Set<String> GROWING = Set.of("text", "summary", "thinking");

        private final Map<String, JsonValue> fields = new LinkedHashMap<>();
        private final Map<String, StringBuilder> grown = new HashMap<>();
        private JsonObject last = JsonValue.EMPTY_JSON_OBJECT;

        boolean isContinuedBy(JsonObject piece) {
            return !grown.isEmpty()
                    && text(last, "signature").isEmpty()
                    && text(last, "type").equals(text(piece, "type"))
                    && text(last, "index").equals(text(piece, "index"));
        }

        void add(JsonObject piece) {
            last = piece;
            piece.forEach((field, value) -> {
                if (GROWING.contains(field) && value instanceof JsonString more) {
                    grown.computeIfAbsent(field, key -> new StringBuilder()).append(limit.admit(more.getString()));
                    fields.putIfAbsent(field, value);
                } else if (!fields.containsKey(field)
                        || !(text(piece, field).isEmpty() || value.equals(fields.get(field)))) {
                    limit.admit(field + value);
                    fields.put(field, value);
                }
            });
        }

        JsonObject toJson() {
            JsonObjectBuilder block = JSON.createObjectBuilder();
            fields.forEach(block::add);
            grown.forEach((field, text) -> block.add(field, text.toString()));
            return block.build();
        }
    }
}
