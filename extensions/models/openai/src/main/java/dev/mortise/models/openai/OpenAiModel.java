package dev.mortise.models.openai;

import com.openai.client.OpenAIClientImpl;
import com.openai.core.ClientOptions;
import com.openai.core.LogLevel;
import com.openai.core.http.StreamResponse;
import com.openai.errors.SseException;
import com.openai.models.responses.ResponseCreateParams;
import com.openai.models.responses.ResponseStreamEvent;
import com.openai.services.blocking.ResponseService;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.Settings;
import dev.mortise.api.StepContext;
import dev.mortise.models.common.config.ExtraRequestFields;
import dev.mortise.models.common.http.ModelExchange;
import dev.mortise.models.common.http.ModelServer;
import dev.mortise.models.common.repair.rules.RepairRules;
import dev.mortise.models.common.sdk.ReplyBuilder;
import dev.mortise.models.common.sdk.SdkModel;
import java.util.Set;

/** Calls the Responses API. OpenAI keeps nothing: each request carries the whole history. */
final class OpenAiModel extends SdkModel {
    private final ResponseService responses;

    OpenAiModel(Settings settings) {
        super(
                settings,
                new ModelServer(OpenAi.NAME, settings, "/responses"),
                ExtraRequestFields.in(settings, Set.of("model", "input", "instructions", "tools", "stream")),
                RepairRules.STOP_AFTERWARDS);
        responses = new OpenAIClientImpl(ClientOptions.builder()
                        .httpClient(new OpenAiHttpClient(transport))
                        .baseUrl(server.endpoint().address().toString())
                        .apiKey(settings.require("api-key"))
                        .maxRetries(0)
                        .logLevel(LogLevel.OFF)
                        .build())
                .responses();
    }

    @Override
    protected void send(ModelRequest request, ReplyBuilder reply, ModelExchange exchange, StepContext context) {
        ResponseCreateParams params =
                OpenAiRequestWriter.write(request, server.info().name(), generationFor(request), context.agent());
        var reader = new OpenAiReplyReader(reply, exchange, server.failures());
        if (!exchange.isStreaming()) {
            reader.readWhole(responses.create(params));
            return;
        }
        try (StreamResponse<ResponseStreamEvent> events = responses.createStreaming(params)) {
            reader.readStream(events.stream().iterator());
        } catch (SseException e) {
            throw exchange.reported(OpenAiJson.write(e.body()));
        }
    }
}
