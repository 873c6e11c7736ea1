package dev.mortise.scripted.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.scripted.Request;
import jakarta.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One provider's protocol. Scripts are written, and requests are read, in the terms of Chat Completions. */
public interface ProviderDialect {
    /** The dialect of a path and query. A path that is nobody's is refused as Chat Completions would refuse it. */
    static ProviderDialect of(String target) {
        return Stream.of(
                        new ResponsesDialect(),
                        new MessagesDialect(),
                        new GenerateContentDialect(),
                        new ConverseDialect())
                .filter(dialect -> dialect.serves(target))
                .findFirst()
                .orElseGet(ChatCompletionsDialect::new);
    }

    boolean serves(String target);

    String keyIn(Request request);

    default String model(Request request) {
        return request.body().getString("model");
    }

    default boolean streams(Request request) {
        return request.body().getBoolean("stream", false);
    }

    /** The history as Chat Completions has it, with the reasoning that came back as {@code reasoning_content}. */
    List<JsonObject> messages(JsonObject body);

    /** Each tool's argument schema, by its name. */
    Map<String, JsonObject> tools(JsonObject body);

    /** @throws InvalidRequest if this provider refuses the request, beyond the rules that all have */
    void check(Request request);

    JsonObject whole(ScriptedCompletion completion, Request request);

    /** The events of a stream. */
    List<JsonObject> events(ScriptedCompletion completion, Request request);

    /** Whether an event ends a reply's text, or the reply. */
    boolean isClosing(JsonObject event);

    /** The event with which a stream reports that the service is overloaded. */
    JsonObject overloaded();

    default String streamType() {
        return "text/event-stream";
    }

    /** The headers of a successful reply. */
    default Map<String, String> headers() {
        return Map.of();
    }

    default byte[] frame(JsonObject event) {
        String name = event.containsKey("type") ? "event: " + event.getString("type") + "\n" : "";
        return (name + "data: " + event + "\n\n").getBytes(UTF_8);
    }
}
