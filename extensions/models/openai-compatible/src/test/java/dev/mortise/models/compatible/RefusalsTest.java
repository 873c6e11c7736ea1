package dev.mortise.models.compatible;

import static dev.mortise.models.compatible.Caller.json;
import static dev.mortise.models.compatible.Caller.object;
import static dev.mortise.models.compatible.Caller.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Failure;
import dev.mortise.api.Message;
import dev.mortise.api.Model;
import dev.mortise.api.ModelOptions;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.Part;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.ToolSpec;
import dev.mortise.models.common.repair.RepairingCaller;
import dev.mortise.scripted.Reply;
import dev.mortise.scripted.Request;
import dev.mortise.scripted.Script;
import jakarta.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The many wordings of a refusal, and what is made of each. */
class RefusalsTest {
    @RegisterExtension
    final Caller caller = new Caller();

    /** Each row has a status, a pattern for the bodies that are refused, the refusal, and a part of the body that passes. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            400 | temperature | Unsupported value: 'temperature' does not support 0.3 with this model. | "top_p"
            400 | "top_p" | `temperature` and `top_p` cannot both be specified for this model. | "temperature"
            400 | ~top_p|temperature~ | temperature and top_p are not supported | "stop"
            422 | stream_options | [{"type":"extra_forbidden","loc":["body","stream_options"],"msg":"Extra inputs are not permitted"}] | "stream":true
            400 | "max_tokens" | Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead. | "max_completion_tokens":20000
            400 | 20000 | Invalid max_tokens value, the valid range of max_tokens is [1, 8192] | "max_tokens":8192
            400 | reasoning_effort | Unrecognized request argument supplied: reasoning_effort | "temperature"
            400 | ~"(none|minimal)"~ | reasoning_effort must be one of low, medium and high | "reasoning_effort":"low"
            400 | "stop" | Argument not supported on this model: stop | "stream":false
            400 | "stream":true | Your organization must be verified to stream this model. | "stream":false
            400 | "system" | System role not supported | "user","content":"Be brief."
            400 | "system" | Developer instruction is not enabled for models/gemma-3 | Be brief.
            500 | Be brief."},\\{"role":"assistant | Conversation roles must alternate user/assistant/user/assistant | Go on.
            400 | "user"[^{]*\\{"role":"user" | deepseek-reasoner does not support successive user or assistant messages | \\n\\nAgain.
            400 | call_long_id | Invalid 'messages[3].tool_calls[0].id': string too long. | "tool_call_id"
            400 | call_long_id.*call_long_id.*call_long_id | messages.3: `tool_use` ids must be unique | "tool_call_id"
            400 | "content":null | messages[2].content: expected a string, got null | "content":""
            400 | "content":"pong"} | function_response.name: Name cannot be empty. | "content":"pong","name":"ping"
            400 | "\\{}"}}] | Function call is missing a thought_signature in functionCall parts. | skip_thought_signature_validator
            400 | exclusiveMinimum | Unknown name "exclusiveMinimum" at 'tools[0].function_declarations[0].parameters' | "maximum":9
            400 | image_url | Failed to deserialize the JSON body: unknown variant `image_url`, expected `text` | you cannot read image/png
            404 | image_url | No endpoints found that support image input | you cannot read image/png
            500 | image_url | image input is not supported - hint: you may need to provide the mmproj | you cannot read image/png
            """)
    void aRefusalIsRepairedAndRemembered(int status, String refused, String message, String sent) {
        Model model = caller.set("reasoning-effort", "none").model();
        Script script = refusing(
                request -> Pattern.compile(refused).matcher(request.text()).find(), status, message);
        ModelRequest request = everything(script);

        assertThat(model.generate(request, caller.context(true)).text()).startsWith("Done");
        int requests = script.requests().size();
        model.generate(request, caller.context(true));

        assertThat(requests).isBetween(2, 4);
        assertThat(script.requests()).hasSize(requests + 1);
        assertThat(script.request(requests).text()).contains(sent);
    }

    @Test
    void aRepairIsLoggedOnceAndOneThatDidNotHelpIsTakenBack() {
        List<String> lines = new ArrayList<>();
        Logger log = Logger.getLogger(RepairingCaller.class.getName());
        log.setFilter(line -> !lines.add(line.getMessage()));
        Model model =
                caller.set("temperature", "0.3").set("reasoning-effort", "high").model();
        Script script = refusing(
                request -> request.body().containsKey("reasoning_effort"), 400, "No reasoning at any temperature.");

        try {
            model.generate(request(script).build(), caller.context(false));
            model.generate(request(script).build(), caller.context(false));
        } finally {
            log.setFilter(null);
        }

        assertThat(last(script).body()).containsKey("temperature");
        assertThat(lines).singleElement().asString().contains("No reasoning", "without reasoning_effort");
    }

    @Test
    void aValueOutOfRangeLeavesOtherValuesAlone() {
        Model model = caller.model();
        Script script = refusing(request -> request.text().contains(":1.5"), 400, "temperature: range: 0..1");

        for (double temperature : new double[] {1.5, 0.2}) {
            ModelOptions options = ModelOptions.DEFAULTS.withTemperature(temperature);
            model.generate(request(script).options(options).build(), caller.context(false));
        }

        assertThat(last(script).text()).contains("\"temperature\":0.2");
    }

    @Test
    void anOptionThatMayBeASafeguardIsNeverLeftOut() {
        caller.set("options.guardrails", "strict");
        Script script = refusing(request -> true, 400, "Unknown parameter: guardrails");

        assertThatThrownBy(() -> caller.call(request(script), false)).hasMessageContaining("guardrails");
        assertThat(script.requests()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "You uploaded an unsupported image. Please make sure it has one of these formats: png, jpeg.",
                "The model could not process the image.",
                "The file type you uploaded is not supported. Received Model Group=main",
                "Cannot read 'this model does not support images.png'."
            })
    void oneDamagedImageDoesNotBlindTheModel(String message) {
        Model model = caller.model();
        Script script = refusing(request -> request.text().contains("AQ=="), 400, message);

        for (byte content : new byte[] {1, 2}) {
            Part image =
                    Part.media("image/png", new byte[] {content}).withName("this model does not support images.png");
            model.generate(
                    request(script)
                            .addMessage(Message.of(Message.Role.USER, List.of(image)))
                            .build(),
                    caller.context(false));
        }

        assertThat(last(script).text()).contains("Ag==");
    }

    @ParameterizedTest
    @CsvSource({"400, At most 1 image may be provided in one request.", "413, Request Entity Too Large"})
    void whereFilesAreTooManyTheLatestIsKept(int status, String message) {
        Script script = refusing(request -> request.text().split("base64", -1).length > 2, status, message);

        caller.call(
                request(script)
                        .addMessage(Message.of(Message.Role.USER, List.of(Part.media("image/png", new byte[999]))))
                        .addMessage(Message.assistant("Seen."))
                        .addMessage(Message.of(Message.Role.USER, List.of(Part.media("image/gif", new byte[999])))),
                false);

        assertThat(last(script).text()).contains("image/gif", "left out");
    }

    @Test
    void aServersFaultCostsNoFile() {
        Script script =
                caller.server.script(Reply.error(500, "x", "An unexpected error while opening a file", Map.of()));
        Message image = Message.of(Message.Role.USER, List.of(Part.media("image/png", new byte[] {1})));

        assertThatThrownBy(() -> caller.call(request(script).addMessage(image), false))
                .isInstanceOf(Failure.class);
        assertThat(script.requests()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Invalid `signature` in `thinking` block", "property 'reasoning_content' is unsupported"})
    void reasoningThatIsRefusedBackIsLeftOut(String message) {
        Message reply = caller.response(Reply.message(json("{'reasoning_content':'Hm.','content':'Yes.'}"), "stop"))
                .message();
        Script script = refusing(request -> request.text().contains("Hm."), 400, message);

        caller.call(request(script).addMessage(reply).addMessage(Message.user("More.")), false);

        assertThat(last(script).texts("assistant")).containsExactly("Yes.");
    }

    @Test
    void aResponseFormatCanBeSwitchedOff() {
        caller.set("options.response_format", "null");

        assertThat(caller.sent(request -> request.tools(List.of()).outputSchema(object("{'title':'Score'}")))
                        .toString())
                .contains("Score")
                .doesNotContain("response_format");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "input length and `max_tokens` exceed context limit: 190500 + 16384 > 200000",
                "Your input exceeds the context window of this model.",
                "This model's maximum prompt length is 131072 but the request contains 537812 tokens.",
                "Please reduce the length of the messages or completion.",
                "The input token count (1196265) exceeds the maximum number of tokens allowed (1048575).",
                "Input tokens exceed the configured limit of 272000 tokens.",
                "prompt token count of 9000 exceeds the limit of 8192",
                "Input validation error: `inputs` tokens + `max_new_tokens` must be <= 4096.",
                "Input is too long for requested model.",
                "The decoder prompt (length 9000) is longer than the maximum model length of 8192.",
                "Invalid 'messages[1].content': string too long.",
                "Your request exceeded model token limit: 262144",
                "Prompt exceeds max length",
                "litellm.ContextWindowExceededError",
                "输入内容过长"
            })
    void aContextThatIsTooLongIsKnownInEachWordingAndWrapping(String message) {
        String error = Json.createObjectBuilder()
                .add("error", Json.createObjectBuilder().add("message", message))
                .build()
                .toString();
        String wrapped = json("{'error':{'message':'Provider returned error','metadata':{'raw':%s}}}")
                .formatted(Json.createValue(error));

        for (Reply reply : List.of(
                Reply.body(400, error, Map.of()),
                Reply.body(400, wrapped, Map.of()),
                Reply.body(200, wrapped, Map.of()),
                Reply.body(429, error, Map.of()),
                Reply.error(502, "upstream_error", "Upstream said 400: " + error, Map.of()))) {
            assertThat(caller.failure(reply).code()).isEqualTo(Failure.CONTEXT_TOO_LONG);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "429, 'Too many tokens, please wait before trying again.'",
        "429, Your input tokens exceed the rate limit of 30000 per minute",
        "500, context deadline exceeded",
        "400, max_tokens exceeds the output token limit"
    })
    void otherLimitsAreNotTakenForTheContext(int status, String message) {
        assertThat(caller.failure(Reply.error(status, "x", message, Map.of())).code())
                .isNotEqualTo(Failure.CONTEXT_TOO_LONG);
    }

    private Script refusing(Predicate<Request> which, int status, String message) {
        return caller.server.script(Reply.choosing(
                request -> which.test(request) ? Reply.error(status, "error", message, Map.of()) : Reply.say("Done.")));
    }

    private static Request last(Script script) {
        return script.request(script.requests().size() - 1);
    }

    /** A request with something for each server to refuse. */
    private static ModelRequest everything(Script script) {
        Message call = Message.of(
                Message.Role.ASSISTANT,
                List.of(ToolCall.of("ping", object("{}")).withId("call_long_id")));
        Message result =
                Message.of(Message.Role.TOOL, List.of(Part.result("call_long_id", "ping", ToolResult.ok("pong"))));
        return ModelRequest.builder()
                .addInstruction("Be brief.")
                .tools(List.of(ToolSpec.named("ping")
                        .schema(object("{'properties':{'n':{'exclusiveMinimum':0,'maximum':9}}}"))
                        .build()))
                .options(ModelOptions.DEFAULTS
                        .withTemperature(0.3)
                        .withTopP(0.9)
                        .withMaxOutputTokens(20_000)
                        .withStopSequences("END"))
                .messages(List.of(
                        Message.assistant("Welcome."),
                        Message.user(script.input()),
                        Message.user("Again."),
                        call,
                        result,
                        call,
                        result,
                        Message.of(Message.Role.USER, List.of(Part.media("image/png", new byte[] {1})))))
                .build();
    }
}
