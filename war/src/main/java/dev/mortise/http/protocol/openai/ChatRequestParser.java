package dev.mortise.http.protocol.openai;

import static dev.mortise.http.output.JsonObjects.object;

import dev.mortise.api.ModelOptions;
import dev.mortise.api.Part;
import dev.mortise.api.RunRequest;
import dev.mortise.api.ToolSpec;
import dev.mortise.http.input.JsonFields;
import dev.mortise.http.input.MediaParts;
import dev.mortise.http.problem.HttpProblem;
import dev.mortise.http.protocol.ChatHistory;
import dev.mortise.http.protocol.ClientToolCalls;
import dev.mortise.http.protocol.ProtocolExchange;
import jakarta.json.JsonArray;
import jakarta.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the body of a chat completion. */
final class ChatRequestParser {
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
            "tools",
            "parallel_tool_calls");

    /** These label a request, or tune how a model samples, thinks or is served. An answer means the same without them. */
    private static final Pattern HINTS = Pattern.compile(
            String.join(
                    "|",
                    "user|metadata|safety_identifier|store|(chat|session|conversation)_id",
                    "service_tier|prediction|prompt_cache_\\w+|cache_prompt|cache_control|keep_alive|use_m(map|lock)|num_(ctx|batch|keep|thread|gpu)",
                    "verbosity|reasoning|reasoning_effort|include_reasoning|think|thinking|enable_thinking",
                    "seed|top_k|top_a|min_p|typical_p|tfs_z|mirostat(_eta|_tau)?|repeat_last_n|(frequency|presence|repeat|repetition)_penalty"));

    /** Front ends send these whether or not they want anything of them. */
    private static final Map<String, String> NO_OP_VALUES = Map.of(
            "n",
            "1",
            "logprobs",
            "false",
            "logit_bias",
            "\\{}",
            "top_logprobs",
            "0",
            "modalities",
            "\\[\"text\"]",
            "tool_choice",
            "\"(auto|none)\"",
            "response_format",
            "\\{\"type\":\"text\"}");

    private ChatRequestParser() {}

    /** @throws HttpProblem that names a field which would change the answer's meaning, or is not known */
    static ChatHistory read(JsonFields body) {
        body.json().forEach((name, value) -> {
            if (!READ.contains(name)
                    && !HINTS.matcher(name).matches()
                    && body.has(name)
                    && !value.toString().matches(NO_OP_VALUES.getOrDefault(name, ""))) {
                throw new HttpProblem(
                        400,
                        "unsupported_parameter",
                        "The field '" + name
                                + "' is not supported: an agent has its own model and form of output, and chooses its tools itself.");
            }
        });
        return ChatHistory.read(body, "tool_calls", "tool_call_id", ChatRequestParser::media);
    }

    static RunRequest.Builder request(JsonFields body, ChatHistory history, ProtocolExchange exchange) {
        return exchange.runRequest(body.text("model"), history.input())
                .instructions(history.instructions())
                .tools(tools(body))
                .options(options(body));
    }

    private static List<ToolSpec> tools(JsonFields body) {
        List<ToolSpec> tools = new ArrayList<>();
        for (JsonFields tool : body.each("tools")) {
            if (!tool.text("type").equals("function")) {
                throw tool.invalid("type", "must be function");
            }
            tools.add(ClientToolCalls.read(tool.in("function")));
        }
        return body.optionalText("tool_choice").equals(Optional.of("none")) ? List.of() : tools;
    }

    private static ModelOptions options(JsonFields body) {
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
                .map(stop -> JsonFields.ofBody(object("stop", stop)).text("stop"))
                .toArray(String[]::new));
    }

    private static Part media(JsonFields part) {
        String type = part.text("type");
        JsonFields content = part.in(type);
        return switch (type) {
            // A URL does not say its type, and a provider that fetches it finds out.
            case "image_url" -> MediaParts.at(content, "url", "image/jpeg");
            case "input_audio" ->
                MediaParts.inline(content, "data", content.text("format").equals("wav") ? "audio/wav" : "audio/mpeg");
            case "file" ->
                MediaParts.at(content, "file_data", "application/pdf")
                        .withName(content.optionalText("filename").orElse(""));
            default -> throw part.invalid("type", "cannot be '" + type + "'");
        };
    }
}
