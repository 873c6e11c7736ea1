package dev.mortise.models.anthropic;

import static dev.mortise.models.common.json.LenientJson.JSON;

import com.anthropic.client.AnthropicClientImpl;
import com.anthropic.core.ClientOptions;
import com.anthropic.core.LogLevel;
import com.anthropic.core.RequestOptions;
import com.anthropic.core.http.HttpRequest;
import com.anthropic.core.http.StreamResponse;
import com.anthropic.errors.SseException;
import com.anthropic.models.messages.MessageCreateParams;
import com.anthropic.models.messages.RawMessageStreamEvent;
import com.anthropic.services.blocking.MessageService;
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
import dev.mortise.models.common.http.RequestSigner;
import dev.mortise.models.common.repair.RepairingCaller;
import dev.mortise.models.common.repair.rules.RepairRules;
import dev.mortise.models.common.schema.ClosedSchema;
import dev.mortise.models.common.sdk.SdkTransport;
import java.time.Duration;
import java.util.Map;
import java.util.Set;

/** Calls the Messages API. */
final class AnthropicModel implements Model {
    /** The guard times calls out. Without a timeout of its own, the SDK refuses long replies that do not stream. */
    private static final RequestOptions UNTIMED =
            RequestOptions.builder().timeout(Duration.ofDays(1)).build();

    private static final Set<String> OURS = Set.of("model", "messages", "system", "tools", "stream");

    private final ModelServer service;
    private final SdkTransport relay;
    private final GenerationSettings tuning;
    private final MessageService messages;
    private final RepairingCaller repairs;

    private AnthropicModel(
            Settings settings,
            ModelServer service,
            RepairingCaller repairs,
            SdkTransport relay,
            AnthropicHttpClient transport,
            Map<String, String> headers) {
        this.service = service;
        this.repairs = repairs;
        this.relay = relay;
        tuning = GenerationSettings.in(settings);
        ClientOptions.Builder options = ClientOptions.builder()
                .httpClient(transport)
                .jsonMapper(AnthropicJson.MAPPER)
                .baseUrl(service.endpoint().address().toString())
                .maxRetries(0)
                .logLevel(LogLevel.OFF);
        headers.forEach(options::putHeader);
        messages = new AnthropicClientImpl(options.build()).messages();
    }

    static AnthropicModel direct(Settings settings) {
        var service = new ModelServer(Anthropic.NAME, settings, "/v1(/messages)?");
        var relay = new SdkTransport(service, ExtraRequestFields.in(settings, OURS));
        return new AnthropicModel(
                settings,
                service,
                new RepairingCaller(service),
                relay,
                new AnthropicHttpClient(relay, HttpRequest::url),
                Map.of("x-api-key", settings.require("api-key")));
    }

    /** Vertex AI wants the model in the path, the API's version in the body, and the cache mark on a block. */
    static AnthropicModel onVertex(Settings settings, RequestSigner signer) {
        var service = new ModelServer("gcp.vertex_ai", settings, "/v1(beta1)?", signer);
        var relay = new SdkTransport(
                service,
                JSON.createObjectBuilder(ExtraRequestFields.in(settings, OURS))
                        .addNull("model")
                        .add("anthropic_version", "vertex-2023-10-16")
                        .build());
        String url = "%s/v1/projects/%s/locations/%s/publishers/anthropic/models/%s"
                .formatted(
                        service.endpoint().address(),
                        settings.require("project"),
                        settings.require("location"),
                        settings.require("name"));
        return new AnthropicModel(
                settings,
                service,
                new RepairingCaller(service, RepairRules.CACHE_MARK_ON_BLOCK),
                relay,
                new AnthropicHttpClient(
                        relay, request -> url + (relay.isStreaming() ? ":streamRawPredict" : ":rawPredict")),
                Map.of());
    }

    @Override
    public ModelInfo info() {
        return service.info();
    }

    @Override
    public ModelResponse generate(ModelRequest request, StepContext context) {
        return repairs.call(request, context, this::send);
    }

    private ModelResponse send(RequestAttempt attempt) {
        return relay.send(attempt, (given, reply, exchange) -> {
            ModelRequest request = ClosedSchema.enforceable(given);
            var history = new AnthropicHistoryWriter(request);
            MessageCreateParams params = AnthropicRequestWriter.write(
                    request, history, service.info().name(), tuning.with(request.options()));
            var reader = new AnthropicReplyReader(reply, service, history.binding());
            if (!attempt.streaming()) {
                reader.readWhole(messages.create(params, UNTIMED));
                return;
            }
            try (StreamResponse<RawMessageStreamEvent> events = messages.createStreaming(params, UNTIMED)) {
                reader.readStream(events.stream().iterator(), exchange);
            } catch (SseException e) {
                throw exchange.reported(AnthropicJson.write(e.body()));
            }
        });
    }
}
