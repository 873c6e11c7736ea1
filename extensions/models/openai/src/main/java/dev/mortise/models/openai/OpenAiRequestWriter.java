package dev.mortise.models.openai;

import com.openai.models.Reasoning;
import com.openai.models.ReasoningEffort;
import com.openai.models.responses.FunctionTool;
import com.openai.models.responses.ResponseCreateParams;
import com.openai.models.responses.ResponseFormatTextJsonSchemaConfig;
import com.openai.models.responses.ResponseIncludable;
import com.openai.models.responses.ResponseTextConfig;
import com.openai.models.responses.ToolChoiceFunction;
import com.openai.models.responses.ToolChoiceOptions;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ToolChoice;
import dev.mortise.api.ToolSpec;
import dev.mortise.models.common.config.GenerationSettings;
import dev.mortise.models.common.json.LenientJson;
import dev.mortise.models.common.message.HistoryNormalizer;
import dev.mortise.models.common.schema.PlainSchema;
import dev.mortise.models.common.schema.StructuredAnswer;
import jakarta.json.JsonObject;

/** Writes all of a request but its history. */
final class OpenAiRequestWriter {
    private OpenAiRequestWriter() {}

    /** @param agent whose calls share a prefix, and so a cache */
    static ResponseCreateParams write(ModelRequest asked, String model, GenerationSettings generation, String agent) {
        // The API enforces a schema only if its root is an object.
        ModelRequest request = asked.outputSchema()
                        .filter(schema -> !isObject(PlainSchema.adapt(schema)))
                        .isPresent()
                ? StructuredAnswer.asInstruction(asked)
                : asked;
        ResponseCreateParams.Builder params = ResponseCreateParams.builder()
                .model(model)
                .store(false)
                .inputOfResponse(OpenAiHistoryWriter.of(request.messages()));
        if (!request.instructions().isEmpty()) {
            params.instructions(String.join("\n\n", request.instructions()));
        }
        if (generation.promptCache()) {
            params.promptCacheKey(HistoryNormalizer.stableIdFor(agent));
        }
        generation.maxOutputTokens().ifPresent(tokens -> params.maxOutputTokens((long) tokens));
        generation.temperature().ifPresent(params::temperature);
        generation.topP().ifPresent(params::topP);
        generation
                .reasoningEffort()
                .ifPresent(effort -> params.reasoning(Reasoning.builder()
                                .effort(ReasoningEffort.of(effort))
                                .build())
                        .addInclude(ResponseIncludable.REASONING_ENCRYPTED_CONTENT));
        request.outputSchema().ifPresent(schema -> params.text(format(schema)));
        request.tools().forEach(tool -> params.addTool(function(tool)));
        if (!request.tools().isEmpty()) {
            ToolChoice choice = request.toolChoice();
            choice.tool()
                    .ifPresentOrElse(
                            name -> params.toolChoice(
                                    ToolChoiceFunction.builder().name(name).build()),
                            () -> params.toolChoice(ToolChoiceOptions.of(choice.mode())));
        }
        return params.build();
    }

    /** Strict mode, the API's default, would make every optional argument required. */
    private static FunctionTool function(ToolSpec tool) {
        return FunctionTool.builder()
                .name(tool.name())
                .description(tool.description())
                .parameters(OpenAiJson.read(PlainSchema.adaptArguments(tool.schema()), FunctionTool.Parameters.class))
                .strict(false)
                .build();
    }

    private static ResponseTextConfig format(JsonObject schema) {
        return ResponseTextConfig.builder()
                .format(ResponseFormatTextJsonSchemaConfig.builder()
                        .name("answer")
                        .schema(OpenAiJson.read(
                                PlainSchema.adapt(schema), ResponseFormatTextJsonSchemaConfig.Schema.class))
                        .strict(false)
                        .build())
                .build();
    }

    private static boolean isObject(JsonObject schema) {
        return LenientJson.text(schema, "type").equals("object");
    }
}
