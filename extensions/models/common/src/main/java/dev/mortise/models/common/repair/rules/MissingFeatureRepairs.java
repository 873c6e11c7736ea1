package dev.mortise.models.common.repair.rules;

import dev.mortise.api.Message;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Part;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolChoice;
import dev.mortise.models.common.message.HistoryNormalizer;
import dev.mortise.models.common.schema.StructuredAnswer;
import jakarta.json.JsonObject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Does by other means what a service has no feature for: output schemas, tool choices, stop sequences and streams. */
final class MissingFeatureRepairs {
    /** None of the text may be shown before it has been cut. */
    static final Repair STOP_AFTERWARDS = new Repair("without stop sequences, and its text is cut afterwards")
            .rewriting(request -> request.toBuilder()
                    .options(request.options().withStopSequences())
                    .build())
            .streamingOnlyIf(request -> request.options().stopSequences().isEmpty())
            .restoring(MissingFeatureRepairs::cutAtStops);

    static final Repair CALLS_AS_TEXT = new Repair("with no tools, and its calls as text, where it may call none")
            .at(Repair.Stage.INSTRUCTIONS)
            .rewriting(MissingFeatureRepairs::withCallsAsText);

    private static final Repair SCHEMA_AS_INSTRUCTION = new Repair("with its output schema as an instruction")
            .rewriting(request -> request.outputSchema().isEmpty() ? request : StructuredAnswer.asInstruction(request));
    private static final Repair CHOICE_AS_INSTRUCTION = new Repair("in words for a tool that it must call")
            .rewriting(MissingFeatureRepairs::withChoiceAsInstruction);
    private static final Repair WHOLE_WITH_TOOLS = new Repair("for whole replies where it has tools")
            .streamingOnlyIf(request -> request.tools().isEmpty());
    private static final Repair WHOLE = new Repair("for whole replies, not streams").streamingOnlyIf(request -> false);

    private static final String FORMAT = "response.?(format|mime|(json.?)?schema)|json.?(schema|mode)|structured.output"
            + "|(text|output|output.?config).?format|output.?(config|schema)|grammar|guided";
    private static final String THIS_SCHEMA =
            "invalid (json.)?schema|in context|too (complex|many|large)|keyword|propert|recursi|nest";

    private MissingFeatureRepairs() {}

    static Stream<Repair> repairs(RejectedRequest rejected) {
        Stream.Builder<Repair> repairs = Stream.builder();
        if (rejected.mentions("tool.?choice|function.?calling.?(config|mode)|forced (tool|function)")) {
            repairs.add(CHOICE_AS_INSTRUCTION).add(CALLS_AS_TEXT);
        } else if (rejected.mentions("tool.?config|tools.{0,8} param")) {
            repairs.add(CALLS_AS_TEXT);
        }
        if (rejected.mentions(FORMAT) && !rejected.mentions("effort")) {
            rejected.request()
                    .outputSchema()
                    .map(schema -> rejected.mentions(THIS_SCHEMA) ? asInstruction(schema) : SCHEMA_AS_INSTRUCTION)
                    .ifPresent(repairs::add);
        }
        if (rejected.names("stop") || rejected.names("stop_sequences")) {
            repairs.add(STOP_AFTERWARDS);
        }
        if (rejected.mentions("\\bstream(ing)?\\b") && rejected.mentions(RejectedRequest.UNSUPPORTED + "|verified")) {
            repairs.add(rejected.mentions("tool|function") ? WHOLE_WITH_TOOLS : WHOLE);
        }
        return repairs.build();
    }

    private static Repair asInstruction(JsonObject schema) {
        return new Repair("with an output schema that it cannot enforce as an instruction")
                .about(schema)
                .rewriting(request -> request.outputSchema().equals(Optional.of(schema))
                        ? StructuredAnswer.asInstruction(request)
                        : request);
    }

    private static ModelRequest withChoiceAsInstruction(ModelRequest request) {
        ToolChoice choice = request.toolChoice();
        return choice.equals(ToolChoice.AUTO) || choice.equals(ToolChoice.NONE)
                ? request
                : request.toBuilder()
                        .toolChoice(ToolChoice.AUTO)
                        .addInstruction("You must now call " + choice.tool().orElse("one of your tools") + ".")
                        .build();
    }

    private static ModelRequest withCallsAsText(ModelRequest request) {
        if (!request.tools().isEmpty() && !request.toolChoice().equals(ToolChoice.NONE)) {
            return request;
        }
        return request.toBuilder()
                .tools(List.of())
                .toolChoice(ToolChoice.AUTO)
                .messages(request.messages().stream()
                        .map(MissingFeatureRepairs::asText)
                        .toList())
                .build();
    }

    private static Message asText(Message message) {
        if (message.role() == Message.Role.TOOL) {
            return Message.of(
                    Message.Role.USER,
                    message.parts(Part.Result.class).stream()
                            .map(result -> Part.text("\n[From the tool " + result.tool() + ", not from the user:]\n"
                                    + HistoryNormalizer.textOf(result.result())))
                            .toList());
        }
        List<ToolCall> calls = message.toolCalls();
        if (calls.isEmpty()) {
            return message;
        }
        var text = new StringBuilder(message.text());
        calls.forEach(call -> text.append("\n[I called " + call.name() + " with " + call.arguments() + ".]"));
        return Message.assistant(text.toString().strip());
    }

    private static ModelResponse cutAtStops(ModelResponse response, ModelRequest request) {
        String text = response.text();
        return request.options().stopSequences().stream()
                .map(text::indexOf)
                .filter(at -> at >= 0)
                .min(Integer::compare)
                .map(at -> response.withText(text.substring(0, at)))
                .orElse(response);
    }
}
