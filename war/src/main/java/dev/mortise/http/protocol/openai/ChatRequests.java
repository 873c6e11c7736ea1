package dev.mortise.http.protocol.openai;

import static dev.mortise.http.protocol.Trees.object;

import dev.mortise.api.ModelOptions;
import dev.mortise.api.Part;
import dev.mortise.api.RunRequest;
import dev.mortise.http.input.Attachments;
import dev.mortise.http.input.Fields;
import dev.mortise.http.problem.Problem;
import dev.mortise.http.protocol.ChatHistory;
import dev.mortise.http.protocol.Exchange;
import jakarta.json.JsonArray;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the body of a chat completion. */
final class ChatRequests {
    /** The last four only label a request. */
    private static final Set<String> READ = Set.of(
            "model",
            "messages",
            "stream",
            "stream_options",
            "temperature",
            "top_p",
            "max_tokens",
            "max_completion_tokens",
            "stop",
            "user",
            "metadata",
            "safety_identifier",
            "prompt_cache_key");

    /** Front ends send these whether or not they want anything of them. */
    private static final Map<String, String> ASKING_NOTHING = Map.of(
            "n", "1",
            "frequency_penalty", "0(\\.0+)?",
            "presence_penalty", "0(\\.0+)?",
            "logprobs", "false",
            "logit_bias", "\\{}",
            "tools", "\\[]",
            "tool_choice", "\"(auto|none)\"",
            "parallel_tool_calls", "true",
            "response_format", "\\{\"type\":\"text\"}",
            "store", "true|false");

    private ChatRequests() {}

    static RunRequest.Builder read(Fields body, Exchange exchange) {
        body.json().forEach((name, value) -> {
            if (!READ.contains(name)
                    && body.has(name)
                    && !value.toString().matches(ASKING_NOTHING.getOrDefault(name, ""))) {
                throw new Problem(
                        400,
                        "unsupported_parameter",
                        "The field '" + name
                                + "' is not supported: an agent has its own tools, model and form of output.");
            }
        });
        ChatHistory history = ChatHistory.read(body, "tool_calls", "tool_call_id", ChatRequests::media);
        return exchange.runOf(body.text("model"), history.input())
                .history(history.earlier())
                .instructions(history.instructions())
                .options(options(body));
    }

    private static ModelOptions options(Fields body) {
        ModelOptions options = ModelOptions.DEFAULTS;
        options = body.optionalNumber("temperature", 0, 2)
                .map(options::withTemperature)
                .orElse(options);
        options = body.optionalNumber("top_p", 0, 1).map(options::withTopP).orElse(options);
        for (String name : List.of("max_tokens", "max_completion_tokens")) {
            options = body.optionalNumber(name, 1, Integer.MAX_VALUE)
                    .map(Double::intValue)
                    .map(options::withMaxOutputTokens)
                    .orElse(options);
        }
        List<JsonValue> stops = !body.has("stop")
                ? List.of()
                : body.value("stop") instanceof JsonArray list ? list : List.of(body.value("stop"));
        return options.withStopSequences(stops.stream()
                .map(stop -> Fields.ofBody(object("stop", stop)).text("stop"))
                .toArray(String[]::new));
    }

    private static Part media(Fields part) {
        String type = part.text("type");
        Fields content = part.in(type);
        return switch (type) {
            // A URL does not say its type, and a provider that fetches it finds out.
            case "image_url" -> Attachments.at(content, "url", "image/jpeg");
            case "input_audio" ->
                Attachments.inline(content, "data", content.text("format").equals("wav") ? "audio/wav" : "audio/mpeg");
            case "file" ->
                Attachments.at(content, "file_data", "application/pdf")
                        .withName(content.optionalText("filename").orElse(""));
            default -> throw part.invalid("type", "cannot be '" + type + "'");
        };
    }
}
