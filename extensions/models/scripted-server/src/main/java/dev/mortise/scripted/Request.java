package dev.mortise.scripted;

import dev.mortise.scripted.dialect.ProviderDialect;
import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.spi.JsonProvider;
import java.io.StringReader;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One request as it arrived.
 *
 * @param target the path and the query
 * @param headers by their names in lower case
 * @param text the body exactly as it was sent
 */
public record Request(String target, Map<String, String> headers, JsonObject body, String text, Instant time) {
    public static final JsonProvider JSON = JsonProvider.provider();

    /** A header's value, or empty. */
    public String header(String name) {
        return headers.getOrDefault(name.toLowerCase(Locale.ROOT), "");
    }

    public String model() {
        return dialect().model(this);
    }

    public boolean streams() {
        return dialect().streams(this);
    }

    /** The history in the form of Chat Completions, whichever protocol carried it. */
    public List<JsonObject> messages() {
        return dialect().messages(body);
    }

    /** Each tool's argument schema, by its name. */
    public Map<String, JsonObject> tools() {
        return dialect().tools(body);
    }

    /** The reasoning that came back, a line for each block. */
    public List<String> thoughts() {
        return messages().stream()
                .flatMap(message -> message.getString("reasoning_content", "").lines())
                .toList();
    }

    public ProviderDialect dialect() {
        return ProviderDialect.of(target);
    }

    /** The text of each message that has this role. */
    public List<String> texts(String role) {
        return messages().stream()
                .filter(message -> message.getString("role").equals(role))
                .map(Request::textOf)
                .toList();
    }

    /** What the model is told of its calls, over the whole conversation. */
    public List<String> results() {
        return texts("tool");
    }

    public String instructions() {
        return String.join("\n", texts("system"));
    }

    public static String textOf(JsonObject message) {
        return message.get("content") instanceof JsonArray parts
                ? parts.getValuesAs(JsonObject.class).stream()
                        .map(part -> part.getString("text", ""))
                        .collect(Collectors.joining())
                : message.getString("content", "");
    }

    public static JsonObject parse(String text) {
        return JSON.createReader(new StringReader(text)).readObject();
    }
}
