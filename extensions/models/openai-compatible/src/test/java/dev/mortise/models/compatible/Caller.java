package dev.mortise.models.compatible;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.mortise.api.Failure;
import dev.mortise.api.Message;
import dev.mortise.api.Model;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Part;
import dev.mortise.api.Settings;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolResult;
import dev.mortise.api.ToolSpec;
import dev.mortise.api.User;
import dev.mortise.models.common.json.LenientJson;
import dev.mortise.scripted.Reply;
import dev.mortise.scripted.Script;
import dev.mortise.scripted.ScriptedServer;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Calls a model on a scripted server, as the engine would. */
final class Caller implements AfterEachCallback {
    final ScriptedServer server = ScriptedServer.start();
    final Map<String, String> settings = new HashMap<>(server.settings("main"));
    final List<String> emitted = Collections.synchronizedList(new ArrayList<>());
    final Queue<Runnable> aborts = new ConcurrentLinkedQueue<>();

    /** JSON in which {@code '} stands for a quote, and {@code `} for an escaped one. */
    static String json(String text) {
        return text.replace("'", "\"").replace("`", "\\\"");
    }

    static JsonObject object(String text) {
        return LenientJson.parse(json(text)).orElseThrow().asJsonObject();
    }

    static String delta(String fields) {
        return json("{'choices':[{'delta':{" + fields + "}}]}");
    }

    static String finish(String reason) {
        return json("{'choices':[{'delta':{},'finish_reason':'" + reason + "'}]}");
    }

    static ModelRequest.Builder request(Script script) {
        return ModelRequest.builder()
                .addMessage(Message.user(script.input()))
                .tools(List.of(
                        ToolSpec.named("ping").build(),
                        ToolSpec.named("get_weather").build()));
    }

    Caller set(String key, String value) {
        settings.put("mortise.model.main." + key, value);
        return this;
    }

    Model model() {
        return new OpenAiCompatible().create(Settings.of(settings).under("mortise.model.main"));
    }

    StepContext context(boolean streaming) {
        return (StepContext) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {StepContext.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "sessionId", "idempotencyKey" -> "one";
                    case "user" -> User.of("ada");
                    case "streaming" -> streaming;
                    case "emitText" -> emitted.add((String) arguments[0]);
                    case "onAbort" -> aborts.add((Runnable) arguments[0]);
                    default -> throw new UnsupportedOperationException(method.getName());
                });
    }

    ModelResponse call(ModelRequest.Builder request, boolean streaming) {
        return model().generate(request.build(), context(streaming));
    }

    /** What a reply comes to, which must be the same streamed or not, and must be what was streamed. */
    ModelResponse response(Reply reply) {
        emitted.clear();
        ModelResponse whole = call(request(server.script(reply)), false);
        assertThat(emitted).isEmpty();
        assertThat(call(request(server.script(reply)), true)).isEqualTo(whole);
        assertThat(String.join("", emitted)).isEqualTo(whole.text());
        return whole;
    }

    /** How a reply fails, which must be the same streamed or not. */
    Failure failure(Reply reply) {
        Failure whole = catchThrowableOfType(Failure.class, () -> call(request(server.script(reply)), false));
        Failure streamed = catchThrowableOfType(Failure.class, () -> call(request(server.script(reply)), true));
        assertThat(whole).isNotNull();
        assertThat(streamed)
                .extracting(Failure::code, Failure::isRetryable)
                .containsExactly(whole.code(), whole.isRetryable());
        return whole;
    }

    /** The body that the server gets for a request. */
    JsonObject sent(UnaryOperator<ModelRequest.Builder> change) {
        Script script = server.script(Reply.say("Done."));
        call(change.apply(request(script)), false);
        return script.request(0).body();
    }

    /** A reply as the server gets it back, once its calls have been answered. */
    JsonObject sentBack(Message reply) {
        List<Part.Result> results = reply.toolCalls().stream()
                .map(call -> Part.result(call.id(), call.name(), ToolResult.ok("ok")))
                .toList();
        return sent(request -> request.addMessage(reply).addMessage(Message.of(Message.Role.TOOL, results)))
                .getJsonArray("messages")
                .getJsonObject(1);
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        server.close();
    }
}
