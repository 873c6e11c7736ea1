package dev.mortise.models.common.sdk;

import static dev.mortise.models.common.json.LenientJson.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.mortise.api.Failure;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.models.common.error.ProviderError;
import dev.mortise.models.common.error.RejectedAttempt;
import dev.mortise.models.common.http.ModelExchange;
import dev.mortise.models.common.http.ModelServer;
import dev.mortise.models.common.http.RequestAttempt;
import dev.mortise.models.common.http.ResponseBodyStream;
import dev.mortise.models.common.json.LenientJson;
import dev.mortise.models.common.message.HistoryNormalizer;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;

/**
 * Carries an SDK's requests. The SDK writes them and reads the replies; the connection is the same for all providers,
 * so each can be aborted, has the same limits, and fails in the same words.
 */
public final class SdkTransport {
    private static final int SEARCHED_FOR_ERRORS = 16 * 1024;

    private final ModelServer server;
    private final JsonObject options;

    /** An SDK calls its transport on the caller's thread, and has no other way to say which call it is. */
    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<ModelExchange> current = new ThreadLocal<>();

    /** Calls the SDK, and puts what it returns in the reply. */
    @FunctionalInterface
    public interface Conversation {
        void hold(ModelRequest request, ReplyBuilder reply, ModelExchange exchange);
    }

    /** @param options merged into each request, as a JSON merge patch */
    public SdkTransport(ModelServer server, JsonObject options) {
        this.server = server;
        this.options = options;
    }

    /** Makes one request. The conversation gets a {@linkplain HistoryNormalizer#strict strict} history, and tools or an output schema. */
    public ModelResponse send(RequestAttempt attempt, Conversation conversation) {
        var reply = new ReplyBuilder(server, attempt);
        ModelRequest strict = attempt.request().toBuilder()
                .messages(HistoryNormalizer.strict(attempt.request().messages(), server.reasoningOwner()))
                .build();
        try (ModelExchange exchange = server.open(attempt)) {
            current.set(exchange);
            conversation.hold(strict, reply, exchange);
        } catch (RuntimeException e) {
            RuntimeException explained = explain(e);
            Failure failure =
                    explained instanceof RejectedAttempt rejection ? rejection.failure() : (Failure) explained;
            if (!reply.isFinished() || !failure.isRetryable()) {
                throw explained;
            }
        } finally {
            current.remove();
        }
        return reply.toResponse();
    }

    /** For the SDK's transport: sends the request of the call that this thread is making. */
    public InputStream post(String url, Map<String, String> headers, byte[] json) {
        ModelExchange exchange = exchange();
        InputStream body = exchange.post(url, headers, options.isEmpty() ? json : withOptions(json));
        if (exchange.isEventStream()) {
            return body;
        }
        try {
            byte[] whole = body.readAllBytes();
            if (whole.length < SEARCHED_FOR_ERRORS) {
                refuseUnlessReply(new String(whole, UTF_8), exchange);
            }
            return new ByteArrayInputStream(whole);
        } catch (IOException e) {
            throw server.failures().ofConnection(e);
        }
    }

    /** For the SDK's transport: whether the call that this thread is making streams. */
    public boolean isStreaming() {
        return exchange().isStreaming();
    }

    private ModelExchange exchange() {
        return requireNonNull(current.get(), "no call is being made");
    }

    private void refuseUnlessReply(String text, ModelExchange exchange) {
        if (LenientJson.parse(text).orElse(JsonValue.NULL) instanceof JsonObject reply) {
            if (ProviderError.hasError(reply)) {
                throw exchange.reported(text);
            }
        } else if (!text.contains("data:")) {
            throw server.failures().ofUnreadable(text);
        }
    }

    private byte[] withOptions(byte[] json) {
        return JSON.createMergePatch(options)
                .apply(LenientJson.read(json))
                .toString()
                .getBytes(UTF_8);
    }

    /** Finds what the SDK has wrapped. Its own exceptions are left out, since they quote what the server sent. */
    private RuntimeException explain(RuntimeException thrown) {
        Throwable root = thrown;
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof Failure || cause instanceof RejectedAttempt) {
                return (RuntimeException) cause;
            } else if (cause instanceof ResponseBodyStream.Broken broken) {
                return server.failures().ofConnection(broken);
            }
            root = cause;
        }
        return server.failures().ofUnreadable(root.getClass().getSimpleName() + ": " + root.getMessage());
    }
}
