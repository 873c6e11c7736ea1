package dev.mortise.models.common.repair.rules;

import static dev.mortise.models.common.json.LenientJson.JSON;
import static dev.mortise.models.common.json.LenientJson.objects;
import static dev.mortise.models.common.repair.rules.BodyFields.each;

import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.stream.Stream;

/** Moves or removes the marks that ask for a prompt to be cached. */
final class CacheMarkRepairs {
    private static final String MARK = "cache_control";
    private static final String POINT = "cachePoint";

    static final Repair ON_BLOCK =
            new Repair("with its cache mark on the last block").editing(CacheMarkRepairs::onLastBlock);

    private static final Repair NONE = new Repair("without marks for the prompt cache")
            .editing(body -> each(
                    withoutMarks(BodyFields.without(body, MARK), "system"),
                    "messages",
                    message -> withoutMarks(message, "content")));

    private CacheMarkRepairs() {}

    static Stream<Repair> repairs(RejectedRequest rejected) {
        return rejected.mentions("cache.?(control|point)|caching") ? Stream.of(ON_BLOCK, NONE) : Stream.empty();
    }

    private static JsonObject onLastBlock(JsonObject body) {
        JsonValue mark = body.get(MARK);
        List<JsonObject> messages = objects(body, "messages");
        int last = messages.size() - 1;
        int blocks = last < 0 ? 0 : objects(messages.get(last), "content").size();
        return mark == null || blocks == 0
                ? body
                : JSON.createPointer("/messages/" + last + "/content/" + (blocks - 1) + "/" + MARK)
                        .add(BodyFields.without(body, MARK), mark);
    }

    private static JsonObject withoutMarks(JsonObject parent, String list) {
        List<JsonObject> blocks = objects(parent, list).stream()
                .filter(block -> !block.containsKey(POINT))
                .map(block -> BodyFields.without(block, MARK))
                .toList();
        return blocks.isEmpty()
                ? parent
                : BodyFields.with(parent, list, JSON.createArrayBuilder(blocks).build());
    }
}
