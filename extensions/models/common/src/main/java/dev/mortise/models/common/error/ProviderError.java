package dev.mortise.models.common.error;

import static dev.mortise.models.common.json.LenientJson.count;
import static dev.mortise.models.common.json.LenientJson.object;
import static dev.mortise.models.common.json.LenientJson.objects;
import static dev.mortise.models.common.json.LenientJson.text;

import dev.mortise.api.Usage;
import dev.mortise.models.common.json.LenientJson;
import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonStructure;
import jakarta.json.JsonValue;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a server says went wrong, from any of the shapes in which servers say it.
 *
 * @param labels its codes and types, in lower case
 * @param words every text in it, also those of the error that a gateway has wrapped
 * @param status the HTTP status that the body itself gives, or 0
 */
public record ProviderError(
        String message, String labels, String words, int status, Optional<Duration> delay, Optional<Usage> usage) {
    private static final Pattern QUOTA_EXHAUSTED = Pattern.compile(
            "insufficient_(quota|balance|credit|funds)|billing|spend(ing)?_limit|budget_exceeded|exceeded_current_quota|perday");
    private static final Pattern BROKEN_CALL = Pattern.compile(
            "(?i)tool_use_failed|output_parse_failed|malformed_(function_call|tool_use)|tool call validation failed"
                    + "|(error parsing|failed to parse) (the )?tool.call|invalid sequence as part of tooluse"
                    + "|model (generated|produced) (an? )?(invalid|malformed) (tool|function)");

    /** Fields that repeat the request or the reply, whose words are not the server's. */
    private static final Set<String> ECHOES =
            Set.of("input", "request", "body", "failed_generation", "output", "delta", "content", "instructions");

    private static final int SEARCHED_CHARACTERS = 16 * 1024;

    /** Whether a reply with a status of success holds an error all the same. */
    public static boolean isIn(JsonObject reply) {
        return hasError(reply)
                || text(reply, "object").equals("error")
                || objects(reply, "choices").stream().anyMatch(ProviderError::hasError)
                || (!reply.containsKey("choices") && (reply.containsKey("message") || reply.containsKey("detail")));
    }

    static ProviderError in(String body) {
        JsonValue parsed = LenientJson.parse(body).orElse(JsonValue.NULL);
        if (parsed instanceof JsonArray list && !list.isEmpty()) {
            parsed = list.get(0);
        }
        JsonObject reply = parsed instanceof JsonObject object ? object : JsonValue.EMPTY_JSON_OBJECT;
        JsonObject holder = objects(reply, "choices").stream()
                .filter(ProviderError::hasError)
                .findFirst()
                .orElse(reply);
        JsonObject error = holder.get("error") instanceof JsonObject nested ? nested : holder;
        String message = Stream.of("message", "Message", "error", "detail")
                .map(field -> text(error, field))
                .filter(text -> !text.isBlank())
                .findFirst()
                .orElse(body);
        String labels = Stream.of("code", "type", "status", "details")
                .map(field -> text(error, field))
                .collect(Collectors.joining(" "));
        int status = Stream.of("code", "status", "status_code")
                .map(field -> text(error, field))
                .filter(code -> code.matches("[45]\\d\\d"))
                .mapToInt(Integer::parseInt)
                .findFirst()
                .orElse(0);
        Optional<Duration> delay = objects(error, "details").stream()
                .flatMap(detail -> RetryAfter.seconds(text(detail, "retryDelay").replaceFirst("s$", "")).stream())
                .findFirst();
        String wrapped = text(object(error, "metadata"), "raw");
        String words = reply.isEmpty()
                ? body
                : wordsIn(holder.equals(reply) ? reply : error).collect(Collectors.joining(" "));
        return new ProviderError(
                wrapped.isBlank() ? message : message + ": " + in(wrapped).message(),
                labels.toLowerCase(Locale.ROOT),
                words.substring(0, Math.min(words.length(), SEARCHED_CHARACTERS)),
                status,
                delay,
                Optional.of(object(reply, "usage"))
                        .filter(usage -> !usage.isEmpty())
                        .map(ProviderError::usageIn));
    }

    private static Stream<String> wordsIn(JsonValue value) {
        if (value instanceof JsonObject object) {
            return object.entrySet().stream()
                    .filter(field -> !ECHOES.contains(field.getKey()))
                    .flatMap(field -> wordsIn(field.getValue()));
        } else if (value instanceof JsonArray list) {
            return list.stream().flatMap(ProviderError::wordsIn);
        } else if (value instanceof JsonString text) {
            return LenientJson.parse(text.getString())
                    .filter(JsonStructure.class::isInstance)
                    .map(ProviderError::wordsIn)
                    .orElseGet(() -> Stream.of(text.getString()));
        }
        return Stream.empty();
    }

    private static Usage usageIn(JsonObject usage) {
        return Usage.of(
                Math.max(count(usage, "prompt_tokens"), count(usage, "input_tokens")),
                Math.max(count(usage, "completion_tokens"), count(usage, "output_tokens")));
    }

    /** The status that an error after a 200 stands for. One that says nothing of its kind is the server's fault. */
    int impliedStatus() {
        if (status != 0) {
            return status;
        } else if (has("rate_limit|slow_down|resource_exhausted|throttl")) {
            return 429;
        } else if (has("overloaded")) {
            return 529;
        } else if (has("authentication|invalid_api_key|permission|accessdenied")) {
            return 401;
        } else if (has("not_found")) {
            return 404;
        }
        return has("invalid_|image_|bad_?request|validation") ? 400 : 500;
    }

    boolean isQuotaExhausted() {
        return QUOTA_EXHAUSTED.matcher(labels).find() || message.contains("credit balance is too low");
    }

    boolean isContextTooLong(int answeredStatus) {
        return ContextOverflow.isIn(words.toLowerCase(Locale.ROOT), answeredStatus);
    }

    /** Whether the service says that the model, not the request, got a call wrong. */
    boolean isBrokenCall() {
        return BROKEN_CALL.matcher(words).find();
    }

    /** Gemini answers 400 to a wrong key. */
    boolean isWrongKey() {
        return has("api_key_invalid");
    }

    boolean isRefusal() {
        return has("content_filter|content_policy|policy_violation|bio_policy|invalid_prompt");
    }

    private boolean has(String label) {
        return Pattern.compile(label).matcher(labels).find();
    }

    public static boolean hasError(JsonObject holder) {
        return !object(holder, "error").isEmpty()
                || !holder.getString("error", "").isBlank();
    }
}
