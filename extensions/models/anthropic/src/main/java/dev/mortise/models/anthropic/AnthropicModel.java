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
import dev.mortise.api.ModelRequest;
import dev.mortise.api.Settings;
import dev.mortise.api.StepContext;
import dev.mortise.models.common.config.ExtraRequestFields;
import dev.mortise.models.common.http.ModelExchange;
import dev.mortise.models.common.http.ModelServer;
import dev.mortise.models.common.http.RequestSigner;
import dev.mortise.models.common.repair.rules.Repair;
import dev.mortise.models.common.repair.rules.RepairRules;
import dev.mortise.models.common.schema.ClosedSchema;
import dev.mortise.models.common.sdk.ReplyBuilder;
import dev.mortise.models.common.sdk.SdkModel;
import jakarta.json.JsonObject;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/** Calls the Messages API. */
final class AnthropicModel extends SdkModel {
    /** The guard times calls out. Without a timeout of its own, the SDK refuses long replies that do not stream. */
    private static final RequestOptions UNTIMED =
            RequestOptions.builder().timeout(Duration.ofDays(1)).build();

    private static final Set<String> RESERVED_FIELDS = Set.of("model", "messages", "system", "tools", "stream");

    private final MessageService messages;

    private AnthropicModel(
            Settings settings,
            ModelServer server,
            JsonObject extraFields,
            BiFunction<HttpRequest, Boolean, String> route,
            Map<String, String> headers,
            Repair... alwaysApplied) {
        super(settings, server, extraFields, alwaysApplied);
        ClientOptions.Builder options = ClientOptions.builder()
                .httpClient(new AnthropicHttpClient(transport, route))
                .jsonMapper(AnthropicJson.MAPPER)
                .baseUrl(server.endpoint().address().toString())
                .maxRetries(0)
                .logLevel(LogLevel.OFF);
        headers.forEach(options::putHeader);
        messages = new AnthropicClientImpl(options.build()).messages();
    }

    static AnthropicModel direct(Settings settings) {
        return new AnthropicModel(
                settings,
                new ModelServer(Anthropic.NAME, settings, "/v1(/messages)?"),
                ExtraRequestFields.in(settings, RESERVED_FIELDS),
                (request, streams) -> request.url(),
                Map.of("x-api-key", settings.require("api-key")));
    }

    /** Vertex AI wants the model in the path, the API's version in the body, and the cache mark on a block. */
    static AnthropicModel onVertex(Settings settings, RequestSigner signer) {
        var server = new ModelServer("gcp.vertex_ai", settings, "/v1(beta1)?", signer);
        JsonObject extraFields = JSON.createObjectBuilder(ExtraRequestFields.in(settings, RESERVED_FIELDS))
                .addNull("model")
                .add("anthropic_version", "vertex-2023-10-16")
                .build();
        String url = "%s/v1/projects/%s/locations/%s/publishers/anthropic/models/%s"
                .formatted(
                        server.endpoint().address(),
                        settings.require("project"),
                        settings.require("location"),
                        settings.require("name"));
        return new AnthropicModel(
                settings,
                server,
                extraFields,
                (request, streams) -> url + (streams ? ":streamRawPredict" : ":rawPredict"),
                Map.of(),
                RepairRules.CACHE_MARK_ON_BLOCK);
    }

    @Override
    protected void send(ModelRequest given, ReplyBuilder reply, ModelExchange exchange, StepContext context) {
        ModelRequest request = ClosedSchema.enforceable(given);
        var history = new AnthropicHistoryWriter(request);
        MessageCreateParams params =
                AnthropicRequestWriter.write(request, history, server.info().name(), generationFor(request));
        var reader = new AnthropicReplyReader(reply, server, history.historyDigest());
        if (!exchange.isStreaming()) {
            reader.readWhole(messages.create(params, UNTIMED));
            return;
        }
        try (StreamResponse<RawMessageStreamEvent> events = messages.createStreaming(params, UNTIMED)) {
            reader.readStream(events.stream().iterator(), exchange);
        } catch (SseException e) {
            throw exchange.reported(AnthropicJson.write(e.body()));
        }
    }
}
