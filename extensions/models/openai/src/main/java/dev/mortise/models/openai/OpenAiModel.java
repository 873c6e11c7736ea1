package dev.mortise.models.openai;

import com.openai.client.OpenAIClientImpl;
import com.openai.core.ClientOptions;
import com.openai.core.LogLevel;
import com.openai.core.http.StreamResponse;
import com.openai.errors.SseException;
import com.openai.models.responses.ResponseCreateParams;
import com.openai.models.responses.ResponseStreamEvent;
import com.openai.services.blocking.ResponseService;
import dev.mortise.api.Model;
import dev.mortise.api.ModelInfo;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Settings;
import dev.mortise.api.StepContext;
import dev.mortise.models.common.config.ExtraRequestFields;
import dev.mortise.models.common.config.GenerationSettings;
import dev.mortise.models.common.http.ModelServer;
import dev.mortise.models.common.http.RequestAttempt;
import dev.mortise.models.common.repair.RepairingCaller;
import dev.mortise.models.common.repair.rules.RepairRules;
import dev.mortise.models.common.sdk.SdkTransport;
import java.util.Set;

/** Calls the Responses API. OpenAI keeps nothing: each request carries the whole history. */
final class OpenAiModel implements Model {
    private final ModelServer server;
    private final SdkTransport transport;
    private final RepairingCaller repairs;
    private final GenerationSettings generation;
    private final ResponseService responses;

    OpenAiModel(Settings settings) {
        server = new ModelServer(OpenAi.NAME, settings, "/responses");
        transport = new SdkTransport(
                server, ExtraRequestFields.in(settings, Set.of("model", "input", "instructions", "tools", "stream")));
        repairs = new RepairingCaller(server, RepairRules.STOP_AFTERWARDS);
        generation = GenerationSettings.in(settings);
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
    public ModelInfo info() {
        return server.info();
    }

    @Override
    public ModelResponse generate(ModelRequest request, StepContext context) {
        return repairs.call(request, context, attempt -> send(attempt, context.agent()));
    }

    private ModelResponse send(RequestAttempt attempt, String agent) {
        return transport.send(attempt, (request, reply, exchange) -> {
            ResponseCreateParams params =
                    OpenAiRequestWriter.write(request, server.info().name(), generation.with(request.options()), agent);
            var reader = new OpenAiReplyReader(reply, exchange, server.failures());
            if (!attempt.streaming()) {
                reader.readWhole(responses.create(params));
                return;
            }
            try (StreamResponse<ResponseStreamEvent> events = responses.createStreaming(params)) {
                reader.readStream(events.stream().iterator());
            } catch (SseException e) {
                throw exchange.reported(OpenAiJson.write(e.body()));
            }
        });
    }
}
