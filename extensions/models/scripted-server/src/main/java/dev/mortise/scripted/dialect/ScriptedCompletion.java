package dev.mortise.scripted.dialect;

import static dev.mortise.scripted.dialect.JsonShorthand.at;
import static dev.mortise.scripted.dialect.JsonShorthand.each;
import static dev.mortise.scripted.dialect.JsonShorthand.object;

import dev.mortise.scripted.ClientConnection;
import dev.mortise.scripted.Reply;
import dev.mortise.scripted.Request;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A successful reply, sent whole or as a stream, as the request asks. It uses 20 input and 10 output tokens; with
 * reasoning, 5 of the first are read from the cache and 2 written to it, and 4 of the second are thoughts.
 */
public record ScriptedCompletion(JsonObject message, String finishReason) implements Reply {
    public record Call(@Nullable String id, String name, String arguments) {
        /** For protocols in which arguments are no text. Broken ones are closed, as those services close them. */
        @Nullable
        public JsonObject parsed() {
            return arguments.isEmpty() ? null : arguments.endsWith("}") ? Request.parse(arguments) : object();
        }
    }

    @Override
    public void send(Request request, ClientConnection client) throws IOException, InterruptedException {
        ProviderDialect dialect = request.dialect();
        if (!request.streams()) {
            Reply.body(200, dialect.whole(this, request).toString(), dialect.headers())
                    .send(request, client);
            return;
        }
        stream(dialect.events(this, request), dialect, client);
        if (dialect instanceof ChatCompletionsDialect) {
            client.event("[DONE]");
        }
        client.end();
    }

    /** Streams the text, and nothing that would close it. */
    public void begin(Request request, ClientConnection client) throws IOException {
        ProviderDialect dialect = request.dialect();
        stream(
                dialect.events(this, request).stream()
                        .takeWhile(event -> !dialect.isClosing(event))
                        .toList(),
                dialect,
                client);
    }

    public String text() {
        return message.getString("content", "");
    }

    /** Each paragraph is a block of its own. */
    public List<String> thoughts() {
        return message.getString("reasoning_content", "").lines().toList();
    }

    public List<Call> calls() {
        return each(message, "tool_calls").stream()
                .map(call -> new Call(
                        call.getString("id", null),
                        at(call, "function").getString("name"),
                        at(call, "function").getString("arguments", "")))
                .toList();
    }

    public int cachedTokens() {
        return thoughts().isEmpty() ? 0 : 5;
    }

    public int writtenTokens() {
        return thoughts().isEmpty() ? 0 : 2;
    }

    /** Some services report such a call in place of sending it. */
    public boolean hasBrokenCall() {
        return calls().stream().anyMatch(call -> !call.arguments().matches("(?s)|.*}"));
    }

    public int thoughtTokens() {
        return thoughts().isEmpty() ? 0 : 4;
    }

    private static void stream(List<JsonObject> events, ProviderDialect dialect, ClientConnection client)
            throws IOException {
        client.begin(200, dialect.streamType(), dialect.headers());
        for (JsonObject event : events) {
            client.write(dialect.frame(event));
        }
    }
}
