package dev.mortise.scripted.dialect;

import static dev.mortise.scripted.dialect.JsonShorthand.at;
import static dev.mortise.scripted.dialect.JsonShorthand.each;
import static dev.mortise.scripted.dialect.JsonShorthand.object;
import static dev.mortise.scripted.dialect.JsonShorthand.pieces;
import static dev.mortise.scripted.dialect.JsonShorthand.with;

import dev.mortise.scripted.Request;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Anthropic's Messages API, also on Vertex AI. Models named {@code *-5-5} take no forced tool, and no way of thinking but adaptive and between tools. */
final class MessagesDialect implements ProviderDialect {
    private static final Map<String, String> STOP_REASONS =
            Map.of("stop", "end_turn", "tool_calls", "tool_use", "length", "max_tokens", "content_filter", "refusal");

    @Override
    public boolean serves(String target) {
        return target.matches(
                "/v1/(messages|projects/[^/]+/locations/[^/]+/publishers/anthropic/models/[^/:]+:(raw|streamRaw)Predict)(\\?.*)?");
    }

    private static boolean isOnVertex(Request request) {
        return request.target().startsWith("/v1/projects");
    }

    @Override
    public String model(Request request) {
        return isOnVertex(request)
                ? request.target().replaceAll(".*/models/|:.*", "")
                : ProviderDialect.super.model(request);
    }

    @Override
    public String keyIn(Request request) {
        return isOnVertex(request) ? new ChatCompletionsDialect().keyIn(request) : request.header("x-api-key");
    }

    /** A thinking block is tied to the system prompt, the tools and the messages before it, but not to cache marks. */
    private static ReasoningSigner signerAfter(JsonObject body, int messages) {
        return new ReasoningSigner("anthropic "
                + Objects.hash(
                        body.get("system"),
                        body.get("tools"),
                        each(body, "messages")
                                .subList(0, messages)
                                .toString()
                                .replaceAll(",\"cache_control\":\\{[^}]*}", ""))
                + " ");
    }

    @Override
    public List<JsonObject> messages(JsonObject body) {
        List<JsonObject> messages = new ArrayList<>();
        if (body.containsKey("system")) {
            messages.add(object("role", "system", "content", body.get("system")));
        }
        List<JsonObject> given = each(body, "messages");
        for (int index = 0; index < given.size(); index++) {
            JsonObject message = given.get(index);
            if (message.getString("role").equals("assistant")) {
                messages.add(reply(message, signerAfter(body, index)));
                continue;
            }
            List<JsonObject> results = blocks(message, "tool_result");
            results.forEach(result -> messages.add(ChatCompletionsDialect.result(
                    result.getString("tool_use_id"),
                    (result.getBoolean("is_error", false) ? "Error: " : "") + Request.textOf(result))));
            if (results.isEmpty()) {
                messages.add(message);
            }
        }
        return messages;
    }

    private static JsonObject reply(JsonObject message, ReasoningSigner signer) {
        List<String> thoughts = new ArrayList<>();
        for (JsonObject block : blocks(message, "thinking")) {
            thoughts.add(block.getString("thinking"));
            InvalidRequest.unless(
                    signer.verify(block.getString("signature")).equals(block.getString("thinking")),
                    "a thinking block was modified");
        }
        return ChatCompletionsDialect.reply(
                Request.textOf(message),
                thoughts,
                blocks(message, "tool_use").stream()
                        .map(call -> ChatCompletionsDialect.call(
                                call.getString("id"), call.getString("name"), call.getJsonObject("input")))
                        .toList());
    }

    private static List<JsonObject> blocks(JsonObject message, String type) {
        return each(message, "content").stream()
                .filter(block -> block.getString("type").equals(type))
                .toList();
    }

    @Override
    public Map<String, JsonObject> tools(JsonObject body) {
        return each(body, "tools").stream()
                .collect(Collectors.toMap(tool -> tool.getString("name"), tool -> at(tool, "input_schema")));
    }

    @Override
    public void check(Request request) {
        JsonObject body = request.body();
        List<JsonObject> messages = each(body, "messages");
        if (isOnVertex(request)) {
            checkOnVertex(request);
        } else {
            InvalidRequest.unless(
                    !request.header("anthropic-version").isEmpty(), "the header anthropic-version is required");
        }
        boolean newest = request.model().endsWith("-5-5");
        String thinking = at(body, "thinking").getString("type", "");
        InvalidRequest.unless(
                !(newest && thinking.matches("enabled|disabled")),
                "\"thinking.type." + thinking + "\" is not supported for this model.");
        tools(body)
                .values()
                .forEach(
                        schema -> InvalidRequest.unless(
                                at(schema, "properties").keySet().stream()
                                        .allMatch(name -> name.matches("[\\w.-]{1,64}")),
                                "tools.0.input_schema.properties: Property keys should match pattern '^[a-zA-Z0-9_.-]{1,64}$'"));
        InvalidRequest.unless(
                body.getInt("max_tokens", 0) > at(body, "thinking").getInt("budget_tokens", 0),
                "max_tokens is too small");
        InvalidRequest.unless(!body.containsKey("temperature"), "temperature is not permitted");
        InvalidRequest.unless(
                messages.get(messages.size() - 1).getString("role").equals("user"),
                "the conversation must end with a user message");
        for (JsonObject message : messages) {
            blocks(message, "text")
                    .forEach(block ->
                            InvalidRequest.unless(!block.getString("text").isBlank(), "a text block is blank"));
            blocks(message, "tool_use")
                    .forEach(block -> InvalidRequest.unless(
                            block.getString("id").matches("[\\w-]+"), "a tool_use id is not valid"));
        }
        InvalidRequest.unless(
                !(newest && at(body, "tool_choice").getString("type", "").matches("any|tool")),
                "tool_choice: a forced tool is not supported for this model");
        checkOutputSchema(at(at(at(body, "output_config"), "format"), "schema"));
    }

    private static void checkOnVertex(Request request) {
        JsonObject body = request.body();
        InvalidRequest.unless(body.containsKey("anthropic_version"), "anthropic_version: Field required");
        Stream.of("model", "cache_control")
                .forEach(field ->
                        InvalidRequest.unless(!body.containsKey(field), field + ": Extra inputs are not permitted"));
        InvalidRequest.unless(
                request.streams() == request.target().contains(":stream"),
                "the path and the body disagree on streaming");
    }

    private static void checkOutputSchema(JsonObject schema) {
        InvalidRequest.unless(
                !schema.getString("type", "").equals("object")
                        || JsonValue.FALSE.equals(schema.get("additionalProperties")),
                "an output schema's additionalProperties must be false");
        InvalidRequest.unless(
                Collections.disjoint(
                        schema.keySet(), Set.of("minimum", "maximum", "minLength", "maxLength", "maxItems")),
                "an output schema has a constraint that is not supported");
        at(schema, "properties").values().forEach(property -> checkOutputSchema(property.asJsonObject()));
        if (schema.containsKey("items")) {
            checkOutputSchema(at(schema, "items"));
        }
    }

    @Override
    public JsonObject whole(ScriptedCompletion completion, Request request) {
        ReasoningSigner signer =
                signerAfter(request.body(), each(request.body(), "messages").size());
        List<JsonObject> blocks = new ArrayList<>();
        completion
                .thoughts()
                .forEach(thought ->
                        blocks.add(object("type", "thinking", "thinking", thought, "signature", signer.sign(thought))));
        if (!completion.text().isEmpty()) {
            blocks.add(object("type", "text", "text", completion.text()));
        }
        completion
                .calls()
                .forEach(call -> blocks.add(
                        object("type", "tool_use", "id", call.id(), "name", call.name(), "input", call.parsed())));
        return object(
                "id",
                "reply-1",
                "type",
                "message",
                "role",
                "assistant",
                "model",
                request.model(),
                "content",
                blocks,
                "stop_reason",
                STOP_REASONS.get(completion.finishReason()),
                "usage",
                object(
                        "input_tokens",
                        20 - completion.cachedTokens() - completion.writtenTokens(),
                        "cache_creation_input_tokens",
                        completion.writtenTokens(),
                        "cache_read_input_tokens",
                        completion.cachedTokens(),
                        "output_tokens",
                        10,
                        "output_tokens_details",
                        object("thinking_tokens", completion.thoughtTokens())));
    }

    @Override
    public List<JsonObject> events(ScriptedCompletion completion, Request request) {
        JsonObject whole = whole(completion, request);
        JsonObject usage = at(whole, "usage");
        List<JsonObject> events = new ArrayList<>();
        events.add(object(
                "type",
                "message_start",
                "message",
                with(
                        whole,
                        "content",
                        List.of(),
                        "stop_reason",
                        JsonValue.NULL,
                        "usage",
                        with(usage, "output_tokens", 1))));
        events.add(object("type", "ping"));
        Iterator<ScriptedCompletion.Call> calls = completion.calls().iterator();
        List<JsonObject> blocks = each(whole, "content");
        for (int index = 0; index < blocks.size(); index++) {
            JsonObject block = blocks.get(index);
            JsonObject place = object("index", index);
            String type = block.getString("type");
            boolean call = type.equals("tool_use");
            JsonObject empty = call ? with(block, "input", object()) : object("type", type, type, "");
            events.add(with(place, "type", "content_block_start", "content_block", empty));
            Stream.concat(
                            pieces(call ? calls.next().arguments() : block.getString(type)).stream()
                                    .map(piece -> call
                                            ? object("type", "input_json_delta", "partial_json", piece)
                                            : object("type", type + "_delta", type, piece)),
                            Stream.ofNullable(block.get("signature"))
                                    .map(signature -> object("type", "signature_delta", "signature", signature)))
                    .forEach(delta -> events.add(with(place, "type", "content_block_delta", "delta", delta)));
            events.add(with(place, "type", "content_block_stop"));
        }
        events.add(object(
                "type",
                "message_delta",
                "delta",
                object("stop_reason", whole.get("stop_reason")),
                "usage",
                object("output_tokens", 10)));
        events.add(object("type", "message_stop"));
        return events;
    }

    @Override
    public boolean isClosing(JsonObject event) {
        return event.getString("type").endsWith("_stop");
    }

    @Override
    public JsonObject overloaded() {
        return object("type", "error", "error", object("type", "overloaded_error", "message", "Overloaded"));
    }
}
