package dev.mortise.a2a;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.api.Failure;
import dev.mortise.api.Settings;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import jakarta.json.Json;
import jakarta.json.JsonException;
import jakarta.json.JsonObject;
import jakarta.json.JsonReaderFactory;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A remote agent's JSON-RPC endpoint, which its card names. */
final class A2aClient {
    private static final int MAX_REPLY_BYTES = 16 << 20;
    /** Parsson would stop at 15 million characters. */
    private static final JsonReaderFactory READERS =
            Json.createReaderFactory(Map.of("org.eclipse.parsson.maxParsingLimit", Integer.MAX_VALUE));

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    private final String name;
    private final URI base;
    private final Map<String, String> headers;
    private volatile @Nullable URI endpoint;

    /** @throws IllegalArgumentException that names a wrong setting, without quoting it */
    A2aClient(String name, Settings block) {
        this.name = name;
        headers = block.under("headers").values();
        try {
            base = URI.create(block.require("url").replaceFirst("/*(\\.well-known/agent-card.json)?$", "/"));
            request(base).build();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    block.fullKey("url") + " must be an http or https URL, and its headers valid in HTTP");
        }
    }

    static JsonObject parse(String json) {
        return READERS.createReader(new StringReader(json)).readObject();
    }

    JsonObject call(String method, JsonObject params) {
        JsonObject message = Json.createObjectBuilder()
                .add("jsonrpc", "2.0")
                .add("id", 1)
                .add("method", method)
                .add("params", params)
                .build();
        HttpRequest.Builder post = request(endpoint())
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(message.toString()));
        JsonObject reply = exchange(post, !method.equals("SendMessage"));
        if (reply.get("result") instanceof JsonObject result) {
            return result;
        }
        String said = reply.get("error") instanceof JsonObject error ? error.getString("message", "") : "no result";
        throw Failure.permanent(headers.values().stream()
                .reduce(
                        this + " refused: " + said,
                        (text, value) -> text.replace(value.replaceFirst("^\\w+ ", ""), "***")));
    }

    @Override
    public String toString() {
        return "The remote agent '" + name + "'";
    }

    /** Only the card's path is taken, so that no card can send the headers to another host. */
    private URI endpoint() {
        URI known = endpoint;
        if (known == null) {
            JsonObject card = exchange(request(base.resolve(".well-known/agent-card.json")), true);
            known = card
                    .getOrDefault("supportedInterfaces", JsonValue.EMPTY_JSON_ARRAY)
                    .asJsonArray()
                    .getValuesAs(JsonObject.class)
                    .stream()
                    .filter(way -> way.getString("protocolBinding", "").equalsIgnoreCase("JSONRPC")
                            && way.getString("protocolVersion", "").startsWith("1."))
                    .map(way -> URI.create(base.getScheme() + "://" + base.getRawAuthority()
                            + base.resolve(way.getString("url")).getRawPath()))
                    .findFirst()
                    .orElseThrow(() -> Failure.permanent(this + " does not offer A2A 1.0 over JSON-RPC."));
            endpoint = known;
        }
        return known;
    }

    private HttpRequest.Builder request(URI url) {
        HttpRequest.Builder request = HttpRequest.newBuilder(url).header("A2A-Version", "1.0");
        headers.forEach(request::setHeader);
        W3CTraceContextPropagator.getInstance()
                .inject(Context.current(), request, (carrier, key, value) -> request.setHeader(key, value));
        return request;
    }

    /** @param repeatable false if the agent may begin a second task when the request comes again */
    private JsonObject exchange(HttpRequest.Builder request, boolean repeatable) {
        try {
            HttpResponse<InputStream> response =
                    client.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
            try (InputStream body = response.body()) {
                int status = response.statusCode();
                if (status == 429 || status == 503 || (repeatable && status >= 500)) {
                    throw Failure.retryable(Failure.UNAVAILABLE, this + " answered " + status + ".");
                } else if (status != 200 && status != 400) {
                    throw Failure.permanent(this + " answered " + status + ".");
                }
                return parse(new String(body.readNBytes(MAX_REPLY_BYTES), UTF_8));
            }
        } catch (ConnectException | HttpConnectTimeoutException e) {
            throw Failure.retryable(Failure.UNAVAILABLE, this + " cannot be reached.")
                    .causedBy(e);
        } catch (IOException | JsonException e) {
            String lost = this + " sent no whole reply of at most 16 MiB.";
            throw (repeatable
                            ? Failure.retryable(Failure.UNAVAILABLE, lost)
                            : Failure.permanent(Failure.OUTCOME_UNKNOWN, lost))
                    .causedBy(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failure.retryable("The call was aborted.");
        }
    }
}
