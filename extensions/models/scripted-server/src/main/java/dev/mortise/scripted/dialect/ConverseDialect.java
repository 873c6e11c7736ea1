package dev.mortise.scripted.dialect;

import static dev.mortise.scripted.dialect.JsonShorthand.at;
import static dev.mortise.scripted.dialect.JsonShorthand.each;
import static dev.mortise.scripted.dialect.JsonShorthand.object;
import static dev.mortise.scripted.dialect.JsonShorthand.pieces;
import static dev.mortise.scripted.dialect.JsonShorthand.with;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.scripted.Request;
import jakarta.json.JsonObject;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Amazon Bedrock's Converse API. Models named {@code meta.*} cache nothing, and take results only in a turn of their own. */
final class ConverseDialect implements ProviderDialect {
    private static final ReasoningSigner SIGNER = new ReasoningSigner("bedrock ");
    private static final Map<String, String> STOP_REASONS = Map.of(
            "stop", "end_turn", "tool_calls", "tool_use", "length", "max_tokens", "content_filter", "content_filtered");

    @Override
    public boolean serves(String target) {
        return target.matches("/model/[^/]+/converse(-stream)?(\\?.*)?");
    }

    /** The key, or the id of the key that signed the request. */
    @Override
    public String keyIn(Request request) {
        return request.header("Authorization").replaceAll("^Bearer |^AWS4-HMAC-SHA256 Credential=|/.*", "");
    }

    @Override
    public String model(Request request) {
        return URLDecoder.decode(request.target().replaceAll("^/model/|/converse.*", ""), UTF_8);
    }

    @Override
    public boolean streams(Request request) {
        return request.target().contains("/converse-stream");
    }

    @Override
    public List<JsonObject> messages(JsonObject body) {
        List<JsonObject> messages = new ArrayList<>();
        if (!each(body, "system").isEmpty()) {
            messages.add(object("role", "system", "content", body.get("system")));
        }
        for (JsonObject message : each(body, "messages")) {
            if (message.getString("role").equals("assistant")) {
                messages.add(reply(message));
                continue;
            }
            blocks(message, "toolResult")
                    .forEach(result -> messages.add(
                            ChatCompletionsDialect.result(result.getString("toolUseId"), Request.textOf(result))));
            if (hasOwnContent(message)) {
                messages.add(message);
            }
        }
        return messages;
    }

    private static JsonObject reply(JsonObject message) {
        return ChatCompletionsDialect.reply(
                Request.textOf(message),
                blocks(message, "reasoningContent").stream()
                        .map(block -> SIGNER.verify(at(block, "reasoningText").getString("signature")))
                        .toList(),
                blocks(message, "toolUse").stream()
                        .map(call -> ChatCompletionsDialect.call(
                                call.getString("toolUseId"), call.getString("name"), call.getJsonObject("input")))
                        .toList());
    }

    private static boolean hasOwnContent(JsonObject message) {
        return each(message, "content").stream()
                .anyMatch(block -> !block.containsKey("toolResult") && !block.containsKey("cachePoint"));
    }

    private static List<JsonObject> blocks(JsonObject message, String kind) {
        return each(message, "content").stream()
                .filter(block -> block.containsKey(kind))
                .map(block -> at(block, kind))
                .toList();
    }

    private static List<JsonObject> specs(JsonObject body) {
        return each(at(body, "toolConfig"), "tools").stream()
                .map(tool -> at(tool, "toolSpec"))
                .toList();
    }

    @Override
    public Map<String, JsonObject> tools(JsonObject body) {
        return specs(body).stream()
                .collect(Collectors.toMap(tool -> tool.getString("name"), tool -> at(at(tool, "inputSchema"), "json")));
    }

    @Override
    public void check(Request request) {
        JsonObject body = request.body();
        boolean meta = request.model().startsWith("meta.");
        InvalidRequest.unless(
                !meta || !body.toString().contains("\"cachePoint\""),
                403,
                "This model is unsupported, or the request does not allow prompt caching.");
        InvalidRequest.unless(
                specs(body).stream()
                        .noneMatch(tool -> tool.getString("description", "-").isEmpty()),
                "a toolSpec's description must have a length of at least 1");
        Set<String> names = new HashSet<>();
        String before = "assistant";
        for (JsonObject message : each(body, "messages")) {
            InvalidRequest.unless(
                    !message.getString("role").equals(before),
                    "A conversation must start with a user message, and alternate between the roles.");
            before = message.getString("role");
            boolean results = !blocks(message, "toolResult").isEmpty();
            InvalidRequest.unless(
                    !results || body.containsKey("toolConfig"),
                    "The toolConfig field must be defined where there are toolUse and toolResult blocks.");
            InvalidRequest.unless(
                    !(meta && results && hasOwnContent(message)),
                    "Conversation blocks and tool result blocks cannot be in the same turn.");
            checkBlocks(message, results, names);
        }
    }

    private static void checkBlocks(JsonObject message, boolean results, Set<String> names) {
        InvalidRequest.unless(
                each(message, "content").stream()
                        .noneMatch(block -> block.getString("text", "-").isBlank()),
                "a text block is blank");
        blocks(message, "toolUse")
                .forEach(call -> InvalidRequest.unless(
                        call.getString("toolUseId").matches("[\\w-]{1,64}"), "a toolUseId is not valid"));
        for (JsonObject document : blocks(message, "document")) {
            String name = document.getString("name");
            InvalidRequest.unless(
                    name.matches("[A-Za-z0-9()\\[\\]-]+( [A-Za-z0-9()\\[\\]-]+)*") && names.add(name),
                    "a document's name is not valid, or is there twice");
            InvalidRequest.unless(
                    !results && !Request.textOf(message).isEmpty(), "a document needs text, and no result, beside it");
        }
    }

    @Override
    public JsonObject whole(ScriptedCompletion completion, Request request) {
        List<JsonObject> blocks = new ArrayList<>();
        completion
                .thoughts()
                .forEach(thought -> blocks.add(object(
                        "reasoningContent",
                        object("reasoningText", object("text", thought, "signature", SIGNER.sign(thought))))));
        if (!completion.text().isEmpty()) {
            blocks.add(object("text", completion.text()));
        }
        completion
                .calls()
                .forEach(call -> blocks.add(object(
                        "toolUse", object("toolUseId", call.id(), "name", call.name(), "input", call.parsed()))));
        boolean malformed =
                completion.hasBrokenCall() && !completion.finishReason().equals("length");
        return object(
                "output",
                object("message", object("role", "assistant", "content", blocks)),
                "stopReason",
                malformed ? "malformed_tool_use" : STOP_REASONS.get(completion.finishReason()),
                "usage",
                object(
                        "inputTokens",
                        20 - completion.cachedTokens() - completion.writtenTokens(),
                        "cacheReadInputTokens",
                        completion.cachedTokens(),
                        "cacheWriteInputTokens",
                        completion.writtenTokens(),
                        "outputTokens",
                        10));
    }

    /** Each event is an object with one field, whose name is the event's type. */
    @Override
    public List<JsonObject> events(ScriptedCompletion completion, Request request) {
        JsonObject whole = whole(completion, request);
        List<JsonObject> events = new ArrayList<>(List.of(object("messageStart", object("role", "assistant"))));
        Iterator<ScriptedCompletion.Call> calls = completion.calls().iterator();
        List<JsonObject> blocks = each(at(at(whole, "output"), "message"), "content");
        for (int index = 0; index < blocks.size(); index++) {
            JsonObject block = blocks.get(index);
            JsonObject place = object("contentBlockIndex", index);
            List<JsonObject> deltas = new ArrayList<>();
            if (block.containsKey("toolUse")) {
                ScriptedCompletion.Call call = calls.next();
                JsonObject start = object("toolUse", object("toolUseId", call.id(), "name", call.name()));
                events.add(object("contentBlockStart", with(place, "start", start)));
                pieces(call.arguments()).forEach(piece -> deltas.add(object("toolUse", object("input", piece))));
            } else if (block.containsKey("text")) {
                pieces(block.getString("text")).forEach(piece -> deltas.add(object("text", piece)));
            } else {
                JsonObject thought = at(at(block, "reasoningContent"), "reasoningText");
                pieces(thought.getString("text"))
                        .forEach(piece -> deltas.add(object("reasoningContent", object("text", piece))));
                deltas.add(object("reasoningContent", object("signature", thought.get("signature"))));
            }
            deltas.forEach(delta -> events.add(object("contentBlockDelta", with(place, "delta", delta))));
            events.add(object("contentBlockStop", place));
        }
        events.add(object("messageStop", object("stopReason", whole.get("stopReason"))));
        events.add(object("metadata", object("usage", whole.get("usage"))));
        return events;
    }

    @Override
    public boolean isClosing(JsonObject event) {
        return event.containsKey("contentBlockStop") || event.containsKey("messageStop");
    }

    /** Only a stream has such an event. The error beside it is what a gateway puts in a whole reply. */
    @Override
    public JsonObject overloaded() {
        return object("throttlingException", object("message", "Overloaded"), "error", object("code", 429));
    }

    @Override
    public String streamType() {
        return "application/vnd.amazon.eventstream";
    }

    @Override
    public Map<String, String> headers() {
        return Map.of("x-amzn-RequestId", "reply-1");
    }

    @Override
    public byte[] frame(JsonObject event) {
        String type = event.keySet().iterator().next();
        String kind = type.endsWith("Exception") ? "exception" : "event";
        return AwsEventFrames.of(
                Map.of(":message-type", kind, ":" + kind + "-type", type, ":content-type", "application/json"),
                at(event, type).toString());
    }
}
