package dev.mortise.models.common.schema;

import static dev.mortise.models.common.json.LenientJson.JSON;

import dev.mortise.api.Message;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Part;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolChoice;
import dev.mortise.api.ToolSpec;
import dev.mortise.models.common.json.LenientJson;
import jakarta.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gets an answer that is to fit a schema as bare JSON text. Many servers refuse a response format beside tools, or stop
 * calling them, so there the answer is asked for as the arguments of one more tool.
 */
public final class StructuredAnswer {
    private static final String ARGUMENT = "answer";

    private final ModelRequest original;
    private final Optional<String> tool;

    public StructuredAnswer(ModelRequest original) {
        this.original = original;
        boolean mayCall = !original.tools().isEmpty() && !original.toolChoice().equals(ToolChoice.NONE);
        tool = original.outputSchema().filter(schema -> mayCall).map(schema -> freeName(original.tools()));
    }

    /** The request with its schema as an instruction, for a schema that the provider cannot enforce. */
    public static ModelRequest asInstruction(ModelRequest request) {
        return request.toBuilder()
                .addInstruction("Answer with JSON alone, of this schema: "
                        + request.outputSchema().orElseThrow())
                .outputSchema(null)
                .build();
    }

    /** The request to send. */
    public ModelRequest request() {
        if (tool.isEmpty()) {
            return original;
        }
        JsonObject arguments = JSON.createObjectBuilder()
                .add(
                        "properties",
                        JSON.createObjectBuilder()
                                .add(
                                        ARGUMENT,
                                        PlainSchema.adapt(
                                                original.outputSchema().orElseThrow())))
                .add("required", JSON.createArrayBuilder().add(ARGUMENT))
                .build();
        List<ToolSpec> tools = new ArrayList<>(original.tools());
        tools.add(ToolSpec.named(tool.get())
                .description("Gives the final answer")
                .schema(arguments)
                .build());
        return original.toBuilder()
                .addInstruction("Give your final answer by calling " + tool.get() + ", with no other call beside it.")
                .tools(tools)
                .outputSchema(null)
                .build();
    }

    public ModelResponse read(ModelResponse response) {
        if (original.outputSchema().isEmpty()) {
            return response;
        }
        List<ToolCall> calls = response.toolCalls();
        if (calls.isEmpty()) {
            String bare = LenientJson.unfenced(response.text());
            return bare.isEmpty() ? response : response.withText(bare);
        }
        List<Part> others = new ArrayList<>(response.message().parts());
        others.removeIf(this::isAnswer);
        Message message = response.message().withParts(others);
        if (!message.toolCalls().isEmpty()) {
            // An answer beside other calls was given without their results.
            return response.toBuilder().message(message).build();
        }
        ToolCall answer = calls.get(0);
        String text = answer.malformedArguments()
                .filter(given -> !given.isBlank())
                .orElseGet(() -> answer.arguments()
                        .getOrDefault(ARGUMENT, answer.arguments())
                        .toString());
        boolean cutShort = response.finishReason().equals(ModelResponse.LENGTH);
        return response.toBuilder()
                .message(message.withText(text))
                .finishReason(cutShort ? ModelResponse.LENGTH : ModelResponse.STOP)
                .build();
    }

    private boolean isAnswer(Part part) {
        return part instanceof ToolCall call && tool.filter(call.name()::equals).isPresent();
    }

    private static String freeName(List<ToolSpec> tools) {
        Set<String> taken = tools.stream().map(ToolSpec::name).collect(Collectors.toSet());
        return Stream.iterate("final_answer", name -> name + "_")
                .filter(name -> !taken.contains(name))
                .findFirst()
                .orElseThrow();
    }
}
