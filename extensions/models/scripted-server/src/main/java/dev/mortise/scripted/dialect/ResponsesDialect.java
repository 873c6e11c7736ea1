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
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** OpenAI's Responses API, for a client that stores nothing there. Models named {@code gpt-5*} reason. */
final class ResponsesDialect implements ProviderDialect {
    private static final ReasoningSigner SIGNER = new ReasoningSigner("openai ");

    @Override
    public boolean serves(String target) {
        return target.matches("/v1/responses(\\?.*)?");
    }

    @Override
    public String keyIn(Request request) {
        return new ChatCompletionsDialect().keyIn(request);
    }

    @Override
    public List<JsonObject> messages(JsonObject body) {
        List<JsonObject> messages = new ArrayList<>();
        if (body.containsKey("instructions")) {
            messages.add(object("role", "system", "content", body.get("instructions")));
        }
        List<JsonObject> said = new ArrayList<>();
        for (JsonObject item : each(body, "input")) {
            boolean result = item.getString("type", "").equals("function_call_output");
            if (result || item.getString("role", "").equals("user")) {
                endReply(said, messages);
                messages.add(
                        result
                                ? ChatCompletionsDialect.result(item.getString("call_id"), item.getString("output"))
                                : item);
            } else {
                said.add(item);
            }
        }
        endReply(said, messages);
        return messages;
    }

    private static void endReply(List<JsonObject> items, List<JsonObject> messages) {
        var text = new StringBuilder();
        List<String> thoughts = new ArrayList<>();
        List<JsonObject> calls = new ArrayList<>();
        for (JsonObject item : items) {
            switch (item.getString("type", "message")) {
                case "reasoning" -> thoughts.add(SIGNER.verify(item.getString("encrypted_content", "")));
                case "function_call" ->
                    calls.add(ChatCompletionsDialect.call(
                            item.getString("call_id"), item.getString("name"), item.getString("arguments")));
                default -> text.append(Request.textOf(item));
            }
        }
        if (!items.isEmpty()) {
            InvalidRequest.unless(
                    !items.get(items.size() - 1).getString("type", "").equals("reasoning"),
                    "a reasoning item lacks its following item");
            messages.add(ChatCompletionsDialect.reply(text.toString(), thoughts, calls));
            items.clear();
        }
    }

    @Override
    public Map<String, JsonObject> tools(JsonObject body) {
        return each(body, "tools").stream()
                .collect(Collectors.toMap(tool -> tool.getString("name"), tool -> at(tool, "parameters")));
    }

    @Override
    public void check(Request request) {
        JsonObject body = request.body();
        for (String parameter : List.of("temperature", "top_p")) {
            InvalidRequest.unless(
                    !(request.model().startsWith("gpt-5") && body.containsKey(parameter)),
                    "Unsupported parameter: '" + parameter + "' is not supported with this model.");
        }
        InvalidRequest.unless(!body.containsKey("stop"), "Unknown parameter: 'stop'");
        InvalidRequest.unless(
                each(body, "input").stream()
                        .allMatch(item -> item.getString("call_id", "").length() <= 64),
                "a call_id is longer than 64 characters");
        InvalidRequest.unless(
                at(at(at(body, "text"), "format"), "schema")
                        .getString("type", "object")
                        .equals("object"),
                "the schema of text.format must be of type object");
    }

    @Override
    public JsonObject whole(ScriptedCompletion completion, Request request) {
        String reason = Map.of("length", "max_output_tokens", "content_filter", "content_filter")
                .get(completion.finishReason());
        return object(
                "id",
                "reply-1",
                "object",
                "response",
                "model",
                request.model(),
                "error",
                JsonValue.NULL,
                "status",
                reason == null ? "completed" : "incomplete",
                "incomplete_details",
                reason == null ? JsonValue.NULL : object("reason", reason),
                "output",
                output(completion),
                "usage",
                object(
                        "input_tokens", 20,
                        "output_tokens", 10,
                        "total_tokens", 30,
                        "input_tokens_details",
                                object(
                                        "cached_tokens",
                                        completion.cachedTokens(),
                                        "cache_write_tokens",
                                        completion.writtenTokens()),
                        "output_tokens_details", object("reasoning_tokens", completion.thoughtTokens())));
    }

    private static List<JsonObject> output(ScriptedCompletion completion) {
        List<JsonObject> items = new ArrayList<>();
        for (String thought : completion.thoughts()) {
            items.add(object(
                    "type",
                    "reasoning",
                    "id",
                    "rs_" + items.size(),
                    "summary",
                    List.of(),
                    "encrypted_content",
                    SIGNER.sign(thought)));
        }
        if (!completion.text().isEmpty()) {
            JsonObject text = object("type", "output_text", "text", completion.text(), "annotations", List.of());
            items.add(object(
                    "type",
                    "message",
                    "id",
                    "msg_1",
                    "role",
                    "assistant",
                    "status",
                    "completed",
                    "content",
                    List.of(text)));
        }
        for (ScriptedCompletion.Call call : completion.calls()) {
            items.add(object(
                    "type",
                    "function_call",
                    "id",
                    "fc_" + items.size(),
                    "call_id",
                    call.id(),
                    "name",
                    call.name(),
                    "arguments",
                    call.arguments()));
        }
        return items;
    }

    @Override
    public List<JsonObject> events(ScriptedCompletion completion, Request request) {
        JsonObject whole = whole(completion, request);
        List<JsonObject> events = new ArrayList<>();
        events.add(object(
                "type", "response.created", "response", with(whole, "status", "in_progress", "output", List.of())));
        List<JsonObject> items = each(whole, "output");
        for (int index = 0; index < items.size(); index++) {
            JsonObject item = items.get(index);
            JsonObject place = object("output_index", index, "item_id", item.get("id"));
            JsonObject empty = with(item, "content", List.of(), "arguments", "", "encrypted_content", "");
            events.add(with(place, "type", "response.output_item.added", "item", empty));
            pieces(Request.textOf(item))
                    .forEach(piece -> events.add(with(place, "type", "response.output_text.delta", "delta", piece)));
            pieces(item.getString("arguments", ""))
                    .forEach(piece ->
                            events.add(with(place, "type", "response.function_call_arguments.delta", "delta", piece)));
            events.add(with(place, "type", "response.output_item.done", "item", item));
        }
        events.add(object("type", "response." + whole.getString("status"), "response", whole));
        return events;
    }

    @Override
    public boolean isClosing(JsonObject event) {
        return event.getString("type").endsWith(".done");
    }

    @Override
    public JsonObject overloaded() {
        JsonObject error = object("code", "rate_limit_exceeded", "message", "Overloaded");
        return object("type", "response.failed", "response", object("status", "failed", "error", error));
    }
}
