package dev.mortise.scripted.dialect;

import static dev.mortise.scripted.dialect.JsonShorthand.at;
import static dev.mortise.scripted.dialect.JsonShorthand.each;
import static dev.mortise.scripted.dialect.JsonShorthand.object;
import static dev.mortise.scripted.dialect.JsonShorthand.pieces;
import static dev.mortise.scripted.dialect.JsonShorthand.with;

import dev.mortise.scripted.Request;
import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** OpenAI's older protocol, which most other servers speak. Models named {@code mistral*} and {@code deepseek*} have those makers' rules. */
public final class ChatCompletionsDialect implements ProviderDialect {
    static JsonObject call(String id, String name, Object arguments) {
        return object("id", id, "function", object("name", name, "arguments", arguments.toString()));
    }

    static JsonObject result(String callId, String text) {
        return object("role", "tool", "tool_call_id", callId, "content", text);
    }

    static JsonObject reply(String text, List<String> thoughts, List<JsonObject> calls) {
        return object(
                "role",
                "assistant",
                "content",
                text,
                "reasoning_content",
                thoughts.isEmpty() ? null : String.join("\n", thoughts),
                "tool_calls",
                calls);
    }

    @Override
    public boolean serves(String target) {
        return target.matches("/v1/chat/completions(\\?.*)?");
    }

    @Override
    public String keyIn(Request request) {
        return request.header("Authorization").replaceFirst("^Bearer ", "");
    }

    @Override
    public List<JsonObject> messages(JsonObject body) {
        return each(body, "messages");
    }

    @Override
    public Map<String, JsonObject> tools(JsonObject body) {
        return each(body, "tools").stream()
                .map(tool -> at(tool, "function"))
                .collect(Collectors.toMap(tool -> tool.getString("name"), tool -> at(tool, "parameters")));
    }

    @Override
    public void check(Request request) {
        InvalidRequest.unless(
                !request.body().containsKey("response_format")
                        || request.tools().isEmpty()
                        || request.body().getString("tool_choice", "").equals("none"),
                "response_format cannot be combined with tools");
        if (request.model().startsWith("mistral")) {
            checkAsMistral(request.messages());
        } else if (request.model().startsWith("deepseek")) {
            checkAsDeepSeek(request);
        }
    }

    private static void checkAsMistral(List<JsonObject> messages) {
        String roles =
                messages.stream().map(message -> message.getString("role")).collect(Collectors.joining(" "));
        InvalidRequest.unless(!roles.contains("tool user"), "Unexpected role 'user' after role 'tool'");
        InvalidRequest.unless(!roles.endsWith("assistant"), "Expected the last role to be user or tool");
        messages.stream()
                .flatMap(message -> each(message, "tool_calls").stream())
                .map(call -> call.getString("id"))
                .forEach(id -> InvalidRequest.unless(
                        id.matches("[A-Za-z0-9]{9}"), "Tool call id was " + id + " but must be 9 letters or digits."));
    }

    private static void checkAsDeepSeek(Request request) {
        InvalidRequest.unless(
                request.messages().stream()
                        .allMatch(message ->
                                !message.containsKey("tool_calls") || message.containsKey("reasoning_content")),
                "In thinking mode, `reasoning_content` must be passed back.");
        InvalidRequest.unless(
                !at(request.body(), "response_format").getString("type", "").equals("json_schema"),
                "This response_format type is unavailable.");
    }

    @Override
    public JsonObject whole(ScriptedCompletion completion, Request request) {
        JsonObject message = with(completion.message(), "role", "assistant");
        return with(
                totals(completion, request),
                "choices",
                List.of(object("finish_reason", completion.finishReason(), "message", message)));
    }

    @Override
    public List<JsonObject> events(ScriptedCompletion completion, Request request) {
        List<JsonObject> events = new ArrayList<>(List.of(chunk("role", "assistant")));
        completion
                .message()
                .forEach((field, value) -> deltas(field, value).forEach(delta -> events.add(chunk(field, delta))));
        events.add(object("choices", List.of(object("finish_reason", completion.finishReason()))));
        events.add(with(totals(completion, request), "choices", List.of()));
        return events;
    }

    @Override
    public boolean isClosing(JsonObject event) {
        return !each(event, "choices").get(0).containsKey("delta");
    }

    @Override
    public JsonObject overloaded() {
        return object("error", object("code", "rate_limit_exceeded", "message", "Overloaded"));
    }

    private static JsonObject totals(ScriptedCompletion completion, Request request) {
        return object(
                "id",
                "reply-1",
                "model",
                request.model(),
                "usage",
                object(
                        "prompt_tokens", 20,
                        "completion_tokens", 10,
                        "total_tokens", 30,
                        "prompt_tokens_details",
                                object(
                                        "cached_tokens",
                                        completion.cachedTokens(),
                                        "cache_write_tokens",
                                        completion.writtenTokens()),
                        "completion_tokens_details", object("reasoning_tokens", completion.thoughtTokens())));
    }

    private static JsonObject chunk(String field, Object delta) {
        return object(
                "choices", List.of(object("index", 0, "delta", object(field, delta), "finish_reason", JsonValue.NULL)));
    }

    private static List<?> deltas(String field, JsonValue value) {
        if (!field.equals("tool_calls") || !(value instanceof JsonArray calls)) {
            return split(value);
        }
        List<List<JsonObject>> deltas = new ArrayList<>();
        for (int index = 0; index < calls.size(); index++) {
            JsonObject call = calls.getJsonObject(index);
            JsonObject function = at(call, "function");
            deltas.add(List.of(with(call, "index", index, "function", object("name", function.get("name")))));
            for (Object piece : split(function.getOrDefault("arguments", JsonValue.NULL))) {
                deltas.add(List.of(object("index", index, "function", object("arguments", piece))));
            }
        }
        return deltas;
    }

    private static List<?> split(JsonValue value) {
        return value instanceof JsonString text && !text.getString().isEmpty()
                ? pieces(text.getString())
                : List.of(value);
    }
}
