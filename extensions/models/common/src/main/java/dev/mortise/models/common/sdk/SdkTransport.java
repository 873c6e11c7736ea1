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
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Carries an SDK's requests. The SDK writes them and reads the replies; the connection is the same for all providers,
 * so each can be aborted, has the same limits, and fails in the same words.
 */
public final class SdkTransport {
    private static final int SEARCHED_FOR_ERRORS = 16 * 1024;

    private final ModelServer server;
    private final JsonObject extraFields;

    /** An SDK calls its HTTP client on the caller's thread, and has no other way to say which call it is. */
    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<ModelExchange> current = new ThreadLocal<>();

    /** Calls the SDK, and puts what it returns in the reply. */
    @FunctionalInterface
    interface SdkCall {
        void run(ModelRequest request, ReplyBuilder reply, ModelExchange exchange);
    }

    /** Writes a request's body. */
    @FunctionalInterface
    public interface BodyWriter {
        void writeTo(OutputStream out) throws IOException;
    }

    SdkTransport(ModelServer server, JsonObject extraFields) {
        this.server = server;
        this.extraFields = extraFields;
    }

    /** Makes one request. The SDK gets a {@linkplain HistoryNormalizer#strict strict} history, and tools or an output schema. */
    ModelResponse send(RequestAttempt attempt, SdkCall call) {
        var reply = new ReplyBuilder(server, attempt);
        ModelRequest strict = attempt.request().toBuilder()
                .messages(HistoryNormalizer.strict(attempt.request().messages(), server.reasoningOwner()))
                .build();
        try (ModelExchange exchange = server.open(attempt)) {
            current.set(exchange);
            call.run(strict, reply, exchange);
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

    /** For the SDK's HTTP client: sends the request of the call that this thread is making. */
    public InputStream post(String url, Map<String, String> headers, byte[] json) {
        ModelExchange exchange = exchange();
        InputStream body = exchange.post(url, headers, extraFields.isEmpty() ? json : withExtraFields(json));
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

    /** The same, for an SDK that keeps several values for each header and writes its body to a stream. */
    public InputStream post(
            String url, Set<String> headerNames, Function<String, List<String>> headerValues, BodyWriter body) {
        var json = new ByteArrayOutputStream();
        try {
            body.writeTo(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<String, String> headers = headerNames.stream()
                .collect(Collectors.toMap(name -> name, name -> String.join(",", headerValues.apply(name))));
        return post(url, headers, json.toByteArray());
    }

    /** For the SDK's HTTP client: whether the call that this thread is making streams. */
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

    private byte[] withExtraFields(byte[] json) {
        return JSON.createMergePatch(extraFields)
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
