package dev.mortise.http.protocol.openai;

import static dev.mortise.http.output.JsonObjects.object;

import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.ToolCall;
import dev.mortise.api.Usage;
import dev.mortise.api.Wait;
import dev.mortise.http.input.JsonFields;
import dev.mortise.http.problem.HttpProblem;
import dev.mortise.http.protocol.AgentAccess;
import dev.mortise.http.protocol.AnswerTextExtractor;
import dev.mortise.http.protocol.ProtocolExchange;
import dev.mortise.http.protocol.RunOutcomes;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes one run as a chat completion, whole or in chunks.  */
final class ChatCompletionWriter implements Consumer<RunEvent> {
    private final ProtocolExchange exchange;
    private final String model;
    private final boolean streams;
    private final boolean withUsage;
    private final boolean oneCallAtATime;
    private final AgentAccess access;
    private final AnswerTextExtractor text;
    private final long created = Instant.now().getEpochSecond();
    private String runId = "";
    private boolean hasSentText;
    private Usage used = Usage.NONE;

    ChatCompletionWriter(ProtocolExchange exchange, JsonFields request, AgentAccess access, boolean live) {
        this.access = access;
        oneCallAtATime = !request.optionalFlag("parallel_tool_calls").orElse(true);
        this.exchange = exchange;
        model = request.text("model");
        streams = request.optionalFlag("stream").orElse(false);
        withUsage = request.in("stream_options").optionalFlag("include_usage").orElse(false);
        text = new AnswerTextExtractor(live, (piece, begins) -> {
            sendDelta(object("content", begins && hasSentText ? "\n\n" + piece : piece), JsonValue.NULL);
            hasSentText = true;
        });
    }

    @Override
    public void accept(RunEvent event) {
        if (runId.isEmpty()) {
            runId = event.runId();
            exchange.setHeader("x-request-id", runId);
            if (streams) {
                sendDelta(object("role", "assistant", "content", ""), JsonValue.NULL);
            }
        }
        if (streams) {
            text.accept(event);
        }
        // A run that calls the client's tools spans several completions, and each reports its own part.
        if (event.data().get("usage") instanceof JsonObject more) {
            Function<String, Long> count = name -> more.getJsonNumber(name).longValue();
            used = used.plus(Usage.of(
                    count.apply("inputTokens"),
                    count.apply("outputTokens"),
                    count.apply("cachedTokens"),
                    count.apply("reasoningTokens")));
        }
    }

    void finish(Run run) {
        List<Wait> calls = RunOutcomes.clientToolCalls(run);
        if (run.status() == Run.Status.COMPLETED) {
            answer(run.text(), List.of(), "stop");
        } else if (!calls.isEmpty()) {
            answer("", oneCallAtATime ? calls.subList(0, 1) : calls, "tool_calls");
        } else if (!run.status().hasEnded()) {
            answer(RunOutcomes.whyNoAnswer(run), List.of(), "stop");
        } else {
            answer(access.truncatedAnswer(run).orElseThrow(() -> failureOf(run)), List.of(), "length");
        }
    }

    /** Some client or other tries again after every status but 400, and that would be a new run. */
    private static HttpProblem failureOf(Run run) {
        int status = RunOutcomes.hasStartedTools(run) ? 400 : run.status() == Run.Status.FAILED ? 502 : 409;
        return new HttpProblem(status, "run_" + RunOutcomes.statusName(run), RunOutcomes.whyNoAnswer(run));
    }

    private void answer(String content, List<Wait> waits, String finishReason) {
        List<JsonObject> calls = IntStream.range(0, waits.size())
                .mapToObj(index -> callOf(waits.get(index), index))
                .toList();
        if (!streams) {
            JsonObject message = object(
                    "role",
                    "assistant",
                    "content",
                    calls.isEmpty() ? content : JsonValue.NULL,
                    "tool_calls",
                    calls.isEmpty() ? null : calls,
                    "refusal",
                    JsonValue.NULL);
            exchange.answer(
                    200,
                    body(
                            "chat.completion",
                            List.of(object("index", 0, "message", message, "finish_reason", finishReason)),
                            usage(used)));
            return;
        }
        text.finish(content);
        calls.forEach(call -> sendDelta(object("tool_calls", List.of(call)), JsonValue.NULL));
        sendDelta(object(), finishReason);
        if (withUsage) {
            exchange.send(body("chat.completion.chunk", List.of(), usage(used)));
        }
        exchange.send("[DONE]");
        exchange.end();
    }

    private JsonObject callOf(Wait wait, int index) {
        ToolCall call = wait.call().orElseThrow();
        return object(
                "index",
                streams ? index : null,
                "id",
                new ToolCallId(wait.runId(), wait.id()).text(),
                "type",
                "function",
                "function",
                object("name", call.name(), "arguments", call.arguments().toString()));
    }

    private void sendDelta(JsonObject delta, Object finishReason) {
        exchange.send(body(
                "chat.completion.chunk",
                List.of(object("index", 0, "delta", delta, "finish_reason", finishReason)),
                null));
    }

    private JsonObject body(String kind, List<JsonObject> choices, @Nullable JsonObject usage) {
        return object(
                "id",
                "chatcmpl-" + runId,
                "object",
                kind,
                "created",
                created,
                "model",
                model,
                "choices",
                choices,
                "usage",
                usage);
    }

    private static JsonObject usage(Usage usage) {
        return object(
                "prompt_tokens", usage.inputTokens(),
                "completion_tokens", usage.outputTokens(),
                "total_tokens", usage.inputTokens() + usage.outputTokens(),
                "prompt_tokens_details", object("cached_tokens", usage.cachedTokens()),
                "completion_tokens_details", object("reasoning_tokens", usage.reasoningTokens()));
    }
}
