package dev.mortise.models.gemini;

import static dev.mortise.models.common.json.LenientJson.JSON;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.genai.Client;
import com.google.genai.JsonSerializable;
import com.google.genai.ResponseStream;
import com.google.genai.errors.ApiException;
import com.google.genai.types.ClientOptions;
import com.google.genai.types.Content;
import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.GenerateContentResponse;
import com.google.genai.types.HttpOptions;
import com.google.genai.types.HttpRetryOptions;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.Settings;
import dev.mortise.api.StepContext;
import dev.mortise.models.common.config.ExtraRequestFields;
import dev.mortise.models.common.http.ModelExchange;
import dev.mortise.models.common.http.ModelServer;
import dev.mortise.models.common.http.RequestSigner;
import dev.mortise.models.common.sdk.ReplyBuilder;
import dev.mortise.models.common.sdk.SdkModel;
import java.util.List;
import java.util.Set;
import okhttp3.OkHttpClient;

/** Calls the Gemini API, or Gemini on Vertex AI. */
final class GeminiModel extends SdkModel implements AutoCloseable {
    /** OpenTelemetry's name for this provider. */
    private static final String PROVIDER = "gcp.gemini";

    private final GeminiHistoryWriter contents;
    private final Client client;

    static {
        // Arguments keep every digit. The mapper is this module's own copy.
        JsonSerializable.objectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
    }

    /** @param api a builder that knows which of Google's APIs to call */
    private GeminiModel(
            Settings settings, ModelServer server, Client.Builder api, String version, GeminiHistoryWriter contents) {
        super(settings, server, ExtraRequestFields.in(settings, Set.of("contents", "systemInstruction", "tools")));
        this.contents = contents;
        boolean stable = settings.require("base-url").matches(".*/v1(/models)?/*(\\?.*)?");
        client = api.httpOptions(HttpOptions.builder()
                        .baseUrl(server.endpoint().address().toString())
                        .apiVersion(stable ? "v1" : version)
                        .retryOptions(HttpRetryOptions.builder().attempts(1))
                        .build())
                .clientOptions(ClientOptions.builder()
                        .customHttpClient(new OkHttpClient.Builder()
                                .addInterceptor(new GeminiHttpInterceptor(transport))
                                .build())
                        .build())
                .build();
    }

    /** Aliases and previews are not found under {@code /v1}. */
    static GeminiModel direct(Settings settings) {
        return new GeminiModel(
                settings,
                new ModelServer(PROVIDER, settings, "/v1(beta)?(/models)?"),
                Client.builder().vertexAI(false).apiKey(settings.require("api-key")),
                "v1beta",
                new GeminiHistoryWriter(url -> true));
    }

    /** Vertex AI would read a {@code gs:} URL with this server's rights, whoever sent it. */
    static GeminiModel onVertex(Settings settings, RequestSigner signer) {
        Client.Builder api = Client.builder().vertexAI(true);
        settings.get("project")
                .ifPresentOrElse(
                        // The signer has the real credentials. Given none, the SDK would search for its own.
                        project -> api.project(project)
                                .location(settings.require("location"))
                                .credentials(GoogleCredentials.create(AccessToken.newBuilder()
                                        .setTokenValue("unused")
                                        .build())),
                        () -> api.apiKey(settings.require("api-key")));
        return new GeminiModel(
                settings,
                new ModelServer("gcp.vertex_ai", settings, "/v1(beta1)?", signer),
                api,
                "v1beta1",
                new GeminiHistoryWriter(url -> url.matches("(?is)https?://.*")));
    }

    @Override
    protected void send(ModelRequest request, ReplyBuilder reply, ModelExchange exchange, StepContext context) {
        String model = server.info().name();
        List<Content> history = contents.of(request.messages());
        GenerateContentConfig config = GeminiRequestWriter.config(request, generationFor(request));
        var reader = new GeminiReplyReader(reply, server.failures());
        if (!exchange.isStreaming()) {
            reader.read(client.models.generateContent(model, history, config));
            return;
        }
        try (ResponseStream<GenerateContentResponse> chunks =
                client.models.generateContentStream(model, history, config)) {
            for (GenerateContentResponse chunk : chunks) {
                reader.read(chunk);
                exchange.eventRead(reply.isFinished());
            }
        } catch (ApiException e) {
            throw exchange.reported(JSON.createObjectBuilder()
                    .add("code", e.code())
                    .add("status", e.status())
                    .add("message", e.message())
                    .build()
                    .toString());
        }
    }

    @Override
    public void close() {
        client.close();
    }
}
