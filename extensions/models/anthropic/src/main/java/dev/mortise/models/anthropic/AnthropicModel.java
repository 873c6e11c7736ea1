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

    private static final Set<String> RESERVED_FIELDS = Set.of("model", "messages", "system", "tools", "stream");

    private final ModelServer server;
    private final SdkTransport transport;
    private final GenerationSettings generation;
    private final MessageService messages;
    private final RepairingCaller repairs;

    private AnthropicModel(
            Settings settings,
            ModelServer server,
            RepairingCaller repairs,
            SdkTransport transport,
            AnthropicHttpClient httpClient,
            Map<String, String> headers) {
        this.server = server;
        this.repairs = repairs;
        this.transport = transport;
        generation = GenerationSettings.in(settings);
        ClientOptions.Builder options = ClientOptions.builder()
                .httpClient(httpClient)
                .jsonMapper(AnthropicJson.MAPPER)
                .baseUrl(server.endpoint().address().toString())
                .maxRetries(0)
                .logLevel(LogLevel.OFF);
        headers.forEach(options::putHeader);
        messages = new AnthropicClientImpl(options.build()).messages();
    }

    static AnthropicModel direct(Settings settings) {
        var server = new ModelServer(Anthropic.NAME, settings, "/v1(/messages)?");
        var transport = new SdkTransport(server, ExtraRequestFields.in(settings, RESERVED_FIELDS));
        return new AnthropicModel(
                settings,
                server,
                new RepairingCaller(server),
                transport,
                new AnthropicHttpClient(transport, HttpRequest::url),
                Map.of("x-api-key", settings.require("api-key")));
    }

    /** Vertex AI wants the model in the path, the API's version in the body, and the cache mark on a block. */
    static AnthropicModel onVertex(Settings settings, RequestSigner signer) {
        var server = new ModelServer("gcp.vertex_ai", settings, "/v1(beta1)?", signer);
        var transport = new SdkTransport(
                server,
                JSON.createObjectBuilder(ExtraRequestFields.in(settings, RESERVED_FIELDS))
                        .addNull("model")
                        .add("anthropic_version", "vertex-2023-10-16")
                        .build());
        String url = "%s/v1/projects/%s/locations/%s/publishers/anthropic/models/%s"
                .formatted(
                        server.endpoint().address(),
                        settings.require("project"),
                        settings.require("location"),
                        settings.require("name"));
        return new AnthropicModel(
                settings,
                server,
                new RepairingCaller(server, RepairRules.CACHE_MARK_ON_BLOCK),
                transport,
                new AnthropicHttpClient(
                        transport, request -> url + (transport.isStreaming() ? ":streamRawPredict" : ":rawPredict")),
                Map.of());
    }

    @Override
    public ModelInfo info() {
        return server.info();
    }

    @Override
    public ModelResponse generate(ModelRequest request, StepContext context) {
        return repairs.call(request, context, this::send);
    }

    private ModelResponse send(RequestAttempt attempt) {
        return transport.send(attempt, (given, reply, exchange) -> {
            ModelRequest request = ClosedSchema.enforceable(given);
            var history = new AnthropicHistoryWriter(request);
            MessageCreateParams params = AnthropicRequestWriter.write(
                    request, history, server.info().name(), generation.with(request.options()));
            var reader = new AnthropicReplyReader(reply, server, history.historyDigest());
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
