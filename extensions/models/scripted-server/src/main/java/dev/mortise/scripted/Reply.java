package dev.mortise.scripted;

import static dev.mortise.scripted.Request.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.scripted.dialect.JsonShorthand;
import dev.mortise.scripted.dialect.ScriptedCompletion;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;

/** What the server does with one request. A completion uses 20 input and 10 output tokens. */
@FunctionalInterface
public interface Reply {
    void send(Request request, ClientConnection client) throws IOException, InterruptedException;

    static Reply say(String text) {
        return new ScriptedCompletion(
                JSON.createObjectBuilder().add("content", text).build(), "stop");
    }

    /** Calls tools in one reply, given as each one's name followed by its arguments: {@code call("a", "{}", "b", "{}")}. */
    static Reply call(String... namesAndArguments) {
        JsonArrayBuilder calls = JSON.createArrayBuilder();
        for (int i = 0; i < namesAndArguments.length; i += 2) {
            calls.add(JSON.createObjectBuilder()
                    .add("id", "call_" + UUID.randomUUID().toString().substring(0, 13))
                    .add("type", "function")
                    .add(
                            "function",
                            JSON.createObjectBuilder()
                                    .add("name", namesAndArguments[i])
                                    .add("arguments", namesAndArguments[i + 1])));
        }
        return new ScriptedCompletion(
                JSON.createObjectBuilder()
                        .addNull("content")
                        .add("tool_calls", calls)
                        .build(),
                "tool_calls");
    }

    /** Any message, given as Chat Completions has it. It is cut into deltas if the request streams. */
    static Reply message(String json, String finishReason) {
        return new ScriptedCompletion(Request.parse(json), finishReason);
    }

    /** A stream of exactly these events, whether or not the request streams. */
    static Reply events(String... data) {
        return (request, client) -> {
            client.begin(200, "text/event-stream", Map.of());
            for (String event : data) {
                client.event(event);
            }
            client.end();
        };
    }

    static Reply error(int status) {
        return error(status, "server_error");
    }

    static Reply error(int status, String code) {
        return error(status, code, "scripted " + code, Map.of());
    }

    static Reply error(int status, String code, String message, Map<String, String> headers) {
        var error = JSON.createObjectBuilder().add("message", message).add("code", code);
        return body(
                status, JSON.createObjectBuilder().add("error", error).build().toString(), headers);
    }

    /** Exactly this body, which claims to be JSON. */
    static Reply body(int status, String body, Map<String, String> headers) {
        return (request, client) -> {
            client.begin(status, "application/json", headers);
            if (!body.isEmpty()) {
                client.write(body.getBytes(UTF_8));
            }
            client.end();
        };
    }

    /** Says nothing until the client hangs up. */
    static Reply hang() {
        return (request, client) -> client.pause(Duration.ofDays(1));
    }

    /** Begins to stream this text, then says nothing until the client hangs up. */
    static Reply hangAfter(String text) {
        return (request, client) -> {
            new ScriptedCompletion(JsonShorthand.object("content", text), "stop").begin(request, client);
            hang().send(request, client);
        };
    }

    /** Stops in the middle of a reply with this text, yet ends the body properly. */
    static Reply cutOff(String text) {
        return (request, client) -> {
            var completion = new ScriptedCompletion(JsonShorthand.object("content", text), "stop");
            if (request.streams()) {
                completion.begin(request, client);
                client.end();
            } else {
                String whole = request.dialect().whole(completion, request).toString();
                body(200, whole.substring(0, whole.length() / 2), Map.of()).send(request, client);
            }
        };
    }

    /** Answers 200, and then says in the protocol's own way that the service is overloaded. */
    static Reply overloadedAfter(String text) {
        return (request, client) -> {
            JsonObject error = request.dialect().overloaded();
            if (request.streams()) {
                new ScriptedCompletion(JsonShorthand.object("content", text), "stop").begin(request, client);
                client.write(request.dialect().frame(error));
                client.end();
            } else {
                body(200, error.getOrDefault("response", error).toString(), Map.of())
                        .send(request, client);
            }
        };
    }

    /** A reply that depends on the request, such as on its model or on how many results it holds. */
    static Reply choosing(Function<Request, Reply> choice) {
        return (request, client) -> choice.apply(request).send(request, client);
    }

    default Reply after(Duration delay) {
        return (request, client) -> {
            client.pause(delay);
            send(request, client);
        };
    }

    /** This reply, once the test has opened the latch. */
    default Reply after(CountDownLatch release) {
        return (request, client) -> {
            release.await();
            send(request, client);
        };
    }
}
