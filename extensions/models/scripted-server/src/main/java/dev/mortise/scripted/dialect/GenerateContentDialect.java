package dev.mortise.scripted.dialect;

import static dev.mortise.scripted.dialect.JsonShorthand.at;
import static dev.mortise.scripted.dialect.JsonShorthand.each;
import static dev.mortise.scripted.dialect.JsonShorthand.object;
import static dev.mortise.scripted.dialect.JsonShorthand.pieces;
import static dev.mortise.scripted.dialect.JsonShorthand.with;

import dev.mortise.scripted.Request;
import jakarta.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Google's Gemini API, also on Vertex AI, as Gemini 3 speaks it. Aliases, named {@code *-latest}, always think. */
final class GenerateContentDialect implements ProviderDialect {
    private static final ReasoningSigner SIGNER = new ReasoningSigner("gemini ");
    private static final String UNSIGNED = new ReasoningSigner("").sign("skip_thought_signature_validator");
    private static final Map<String, String> FINISH_REASONS =
            Map.of("length", "MAX_TOKENS", "content_filter", "SAFETY");

    @Override
    public boolean serves(String target) {
        return target.matches("(/v1(beta)?|/v1(beta1)?(/projects/[^/]+/locations/[^/]+)?/publishers/google)"
                + "/models/[^/:]+:(generateContent|streamGenerateContent\\?alt=sse)([?&].*)?");
    }

    @Override
    public String keyIn(Request request) {
        return request.header("x-goog-api-key") + new ChatCompletionsDialect().keyIn(request);
    }

    @Override
    public String model(Request request) {
        return request.target().replaceAll(".*/models/|:.*", "");
    }

    @Override
    public boolean streams(Request request) {
        return request.target().contains(":stream");
    }

    @Override
    public List<JsonObject> messages(JsonObject body) {
        List<JsonObject> messages = new ArrayList<>();
        if (body.containsKey("systemInstruction")) {
            messages.add(object(
                    "role", "system", "content", at(body, "systemInstruction").get("parts")));
        }
        for (JsonObject content : each(body, "contents")) {
            JsonObject message = object("role", "user", "content", content.get("parts"));
            List<JsonObject> results = parts(content, "functionResponse");
            if (content.getString("role").equals("model")) {
                List<String> thoughts = each(content, "parts").stream()
                        .map(part -> part.getString("thoughtSignature", UNSIGNED))
                        .filter(signature -> !signature.equals(UNSIGNED))
                        .map(SIGNER::verify)
                        .filter(thought -> !thought.isEmpty())
                        .toList();
                messages.add(ChatCompletionsDialect.reply(
                        Request.textOf(message),
                        thoughts,
                        parts(content, "functionCall").stream()
                                .map(call -> ChatCompletionsDialect.call(
                                        call.getString("id"), call.getString("name"), at(call, "args")))
                                .toList()));
            } else if (results.isEmpty()) {
                messages.add(message);
            }
            for (JsonObject result : results) {
                JsonObject response = at(result, "response");
                messages.add(ChatCompletionsDialect.result(
                        result.getString("id"),
                        response.getString("output", "Error: " + response.getString("error", ""))));
            }
        }
        return messages;
    }

    private static List<JsonObject> parts(JsonObject content, String kind) {
        return each(content, "parts").stream()
                .filter(part -> part.containsKey(kind))
                .map(part -> at(part, kind))
                .toList();
    }

    @Override
    public Map<String, JsonObject> tools(JsonObject body) {
        return each(body, "tools").stream()
                .flatMap(tool -> each(tool, "functionDeclarations").stream())
                .collect(Collectors.toMap(tool -> tool.getString("name"), tool -> at(tool, "parametersJsonSchema")));
    }

    @Override
    public void check(Request request) {
        boolean alias = request.model().endsWith("-latest");
        InvalidRequest.unless(
                !(alias && request.target().startsWith("/v1/models")),
                404,
                "models/" + request.model() + " is not found for API version v1");
        JsonObject before = object("role", "model");
        for (JsonObject content : each(request.body(), "contents")) {
            InvalidRequest.unless(
                    parts(content, "functionResponse").size()
                            == parts(before, "functionCall").size(),
                    "the responses to one turn's calls must come in one content");
            each(content, "parts").stream()
                    .filter(part -> part.containsKey("functionCall"))
                    .findFirst()
                    .ifPresent(first -> InvalidRequest.unless(
                            first.containsKey("thoughtSignature"), "a function call lacks its thought signature"));
            InvalidRequest.unless(
                    content.getString("role").equals("user")
                            || before.getString("role").equals("user"),
                    "a model's turn must follow a user's");
            before = content;
        }
        JsonObject config = at(request.body(), "generationConfig");
        InvalidRequest.unless(
                !config.containsKey("responseJsonSchema")
                        || at(at(request.body(), "toolConfig"), "functionCallingConfig")
                                .getString("mode", "NONE")
                                .equals("NONE"),
                "function calling with a JSON response is not supported");
        InvalidRequest.unless(
                at(config, "thinkingConfig").size() < 2, "only one of a thinking budget and a level may be set");
        InvalidRequest.unless(
                !(alias && at(config, "thinkingConfig").getInt("thinkingBudget", 1) == 0),
                "Budget 0 is invalid, since this model works only in thinking mode.");
    }

    @Override
    public JsonObject whole(ScriptedCompletion completion, Request request) {
        List<JsonObject> parts = new ArrayList<>();
        if (!completion.text().isEmpty()) {
            parts.add(object(
                    "text",
                    completion.text(),
                    "thoughtSignature",
                    completion.calls().isEmpty() ? signature(completion) : null));
        }
        parts.addAll(calls(completion));
        return last(parts, completion, request);
    }

    @Override
    public List<JsonObject> events(ScriptedCompletion completion, Request request) {
        List<JsonObject> events = new ArrayList<>();
        completion
                .thoughts()
                .forEach(thought -> events.add(chunk(List.of(object("text", thought, "thought", true)), null)));
        pieces(completion.text()).forEach(piece -> events.add(chunk(List.of(object("text", piece)), null)));
        calls(completion).forEach(call -> events.add(chunk(List.of(call), null)));
        JsonObject closing =
                object("text", "", "thoughtSignature", completion.calls().isEmpty() ? signature(completion) : null);
        events.add(last(List.of(closing), completion, request));
        return events;
    }

    private static List<JsonObject> calls(ScriptedCompletion completion) {
        List<JsonObject> parts = new ArrayList<>();
        for (ScriptedCompletion.Call call : completion.calls()) {
            parts.add(object(
                    "functionCall",
                    object("id", call.id(), "name", call.name(), "args", call.parsed()),
                    "thoughtSignature",
                    parts.isEmpty() ? signature(completion) : null));
        }
        return parts;
    }

    private static String signature(ScriptedCompletion completion) {
        return SIGNER.sign(String.join("\n", completion.thoughts()));
    }

    private static JsonObject last(List<JsonObject> parts, ScriptedCompletion completion, Request request) {
        String reason = FINISH_REASONS.getOrDefault(
                completion.finishReason(), completion.hasBrokenCall() ? "MALFORMED_FUNCTION_CALL" : "STOP");
        return with(
                chunk(parts, reason),
                "responseId",
                "reply-1",
                "modelVersion",
                request.model(),
                "usageMetadata",
                object(
                        "promptTokenCount",
                        20,
                        "cachedContentTokenCount",
                        completion.cachedTokens(),
                        "candidatesTokenCount",
                        10 - completion.thoughtTokens(),
                        "thoughtsTokenCount",
                        completion.thoughtTokens()));
    }

    private static JsonObject chunk(List<JsonObject> parts, @Nullable String finishReason) {
        return object(
                "candidates",
                List.of(object("content", object("role", "model", "parts", parts), "finishReason", finishReason)));
    }

    @Override
    public boolean isClosing(JsonObject event) {
        return event.containsKey("usageMetadata");
    }

    @Override
    public JsonObject overloaded() {
        return object("error", object("code", 429, "status", "RESOURCE_EXHAUSTED", "message", "Overloaded"));
    }
}
