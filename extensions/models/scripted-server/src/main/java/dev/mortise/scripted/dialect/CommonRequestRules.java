package dev.mortise.scripted.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.scripted.Request;
import jakarta.json.JsonArray;
import jakarta.json.JsonException;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The rules that all providers hold a request to. */
public final class CommonRequestRules {
    private CommonRequestRules() {}

    /** @throws InvalidRequest with the first fault */
    public static void check(Request request) {
        InvalidRequest.unless(
                UTF_8.newEncoder().canEncode(request.body().toString()),
                "the body is not valid JSON: a surrogate lacks its other half");
        faultIn(request.messages()).ifPresent(fault -> InvalidRequest.unless(false, fault));
        request.tools().forEach((name, schema) -> {
            InvalidRequest.unless(name.matches("[A-Za-z_][\\w-]{0,63}"), "the tool name '" + name + "' is not valid");
            InvalidRequest.unless(
                    schema.getString("type", "").equals("object")
                            && Collections.disjoint(schema.keySet(), Set.of("oneOf", "anyOf", "allOf")),
                    "a tool's schema is not a plain object at its root");
            InvalidRequest.unless(
                    !Pattern.compile("\"\\$(schema|ref)\":|\"type\":\\[")
                            .matcher(schema.toString())
                            .find(),
                    "a tool's schema has a meta keyword, a reference or a list of types");
        });
        request.dialect().check(request);
    }

    private static Optional<String> faultIn(List<JsonObject> messages) {
        Set<String> unanswered = new HashSet<>();
        for (JsonObject message : messages) {
            JsonArray calls = (JsonArray) message.getOrDefault("tool_calls", JsonValue.EMPTY_JSON_ARRAY);
            if (message.getString("role").equals("tool")) {
                if (!unanswered.remove(message.getString("tool_call_id", ""))) {
                    return Optional.of("a tool's result answers no call");
                }
            } else if (!unanswered.isEmpty()) {
                break;
            }
            if (calls.isEmpty()
                    && Request.textOf(message).isBlank()
                    && JsonShorthand.each(message, "content").isEmpty()) {
                return Optional.of("a message is blank");
            }
            for (JsonObject call : calls.getValuesAs(JsonObject.class)) {
                String id = call.getString("id", "");
                JsonObject function = call.getJsonObject("function");
                if (id.isBlank() || !unanswered.add(id)) {
                    return Optional.of("a call's id is blank or repeated");
                }
                if (!function.getString("name", "").matches("[\\w-]{1,64}")) {
                    return Optional.of("a call's name is not valid");
                }
                if (!isObject(function.getString("arguments", ""))) {
                    return Optional.of("a call's arguments are not a JSON object");
                }
            }
        }
        return unanswered.isEmpty() ? Optional.empty() : Optional.of("a call has no result directly after it");
    }

    private static boolean isObject(String text) {
        try {
            Request.parse(text);
            return true;
        } catch (JsonException e) {
            return false;
        }
    }
}
