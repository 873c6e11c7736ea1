package dev.mortise.models.bedrock;

import dev.mortise.api.ModelRequest;
import dev.mortise.api.ToolChoice;
import dev.mortise.api.ToolSpec;
import dev.mortise.models.common.config.GenerationSettings;
import dev.mortise.models.common.schema.PlainSchema;
import jakarta.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.core.document.Document;
import software.amazon.awssdk.services.bedrockruntime.model.CachePointBlock;
import software.amazon.awssdk.services.bedrockruntime.model.CachePointType;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseRequest;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseStreamRequest;
import software.amazon.awssdk.services.bedrockruntime.model.InferenceConfiguration;
import software.amazon.awssdk.services.bedrockruntime.model.OutputConfig;
import software.amazon.awssdk.services.bedrockruntime.model.OutputFormat;
import software.amazon.awssdk.services.bedrockruntime.model.OutputFormatType;
import software.amazon.awssdk.services.bedrockruntime.model.SystemContentBlock;
import software.amazon.awssdk.services.bedrockruntime.model.Tool;
import software.amazon.awssdk.services.bedrockruntime.model.ToolConfiguration;
import software.amazon.awssdk.services.bedrockruntime.model.ToolInputSchema;

/** Writes all of a request but its history. */
final class BedrockRequestWriter {
    static final CachePointBlock CACHE_POINT =
            CachePointBlock.builder().type(CachePointType.DEFAULT).build();

    /** For the answer, since a budget for thinking needs a limit above it. */
    private static final int OUTPUT_TOKENS = 16_384;

    private BedrockRequestWriter() {}

    static ConverseRequest write(ModelRequest request, String model, GenerationSettings generation) {
        ConverseRequest.Builder written = ConverseRequest.builder()
                .modelId(model)
                .messages(BedrockHistoryWriter.of(request.messages(), generation.promptCache()))
                .inferenceConfig(inference(request, generation));
        if (!request.instructions().isEmpty()) {
            List<SystemContentBlock> system = new ArrayList<>();
            system.add(SystemContentBlock.fromText(String.join("\n\n", request.instructions())));
            if (generation.promptCache()) {
                system.add(SystemContentBlock.fromCachePoint(CACHE_POINT));
            }
            written.system(system);
        }
        if (!request.tools().isEmpty()) {
            written.toolConfig(tools(request));
        }
        thinking(generation)
                .ifPresent(thinking -> written.additionalModelRequestFields(
                        Document.mapBuilder().putDocument("thinking", thinking).build()));
        output(request, generation).ifPresent(written::outputConfig);
        return written.build();
    }

    static ConverseStreamRequest streamed(ConverseRequest request) {
        return ConverseStreamRequest.builder()
                .modelId(request.modelId())
                .messages(request.messages())
                .system(request.system())
                .inferenceConfig(request.inferenceConfig())
                .toolConfig(request.toolConfig())
                .additionalModelRequestFields(request.additionalModelRequestFields())
                .outputConfig(request.outputConfig())
                .build();
    }

    private static InferenceConfiguration inference(ModelRequest request, GenerationSettings generation) {
        InferenceConfiguration.Builder inference = InferenceConfiguration.builder();
        generation
                .maxOutputTokens()
                .or(() -> generation
                        .reasoningTokens()
                        .filter(tokens -> tokens > 0)
                        .map(tokens -> tokens + OUTPUT_TOKENS))
                .ifPresent(inference::maxTokens);
        generation.temperature().ifPresent(value -> inference.temperature(value.floatValue()));
        generation.topP().ifPresent(value -> inference.topP(value.floatValue()));
        if (!request.options().stopSequences().isEmpty()) {
            inference.stopSequences(request.options().stopSequences());
        }
        return inference.build();
    }

    /** Converse has no field for this. It is written as Claude takes it, and left out for a model that refuses it. */
    private static Optional<Document> thinking(GenerationSettings generation) {
        if (generation.disablesReasoning()) {
            return Optional.of(ofType("disabled").build());
        }
        return generation
                .reasoningTokens()
                .map(tokens -> ofType("enabled").putNumber("budget_tokens", tokens))
                .or(() -> generation.reasoningEffort().map(effort -> ofType("adaptive")))
                .map(Document.MapBuilder::build);
    }

    private static Document.MapBuilder ofType(String type) {
        return Document.mapBuilder().putString("type", type);
    }

    private static Optional<OutputConfig> output(ModelRequest request, GenerationSettings generation) {
        Optional<String> effort = generation.reasoningEffort().filter(given -> !given.equals("none"));
        OutputConfig.Builder output = OutputConfig.builder();
        effort.ifPresent(output::effort);
        request.outputSchema().map(BedrockRequestWriter::format).ifPresent(output::textFormat);
        return effort.isEmpty() && request.outputSchema().isEmpty() ? Optional.empty() : Optional.of(output.build());
    }

    private static OutputFormat format(JsonObject schema) {
        return OutputFormat.builder()
                .type(OutputFormatType.JSON_SCHEMA)
                .structure(structure ->
                        structure.jsonSchema(json -> json.name("answer").schema(schema.toString())))
                .build();
    }

    private static ToolConfiguration tools(ModelRequest request) {
        ToolConfiguration.Builder tools = ToolConfiguration.builder()
                .tools(request.tools().stream().map(BedrockRequestWriter::tool).toList());
        if (request.toolChoice().equals(ToolChoice.REQUIRED)) {
            tools.toolChoice(choice -> choice.any(any -> {}));
        }
        request.toolChoice().tool().ifPresent(name -> tools.toolChoice(choice -> choice.tool(tool -> tool.name(name))));
        return tools.build();
    }

    /** The API refuses an empty description. */
    private static Tool tool(ToolSpec tool) {
        return Tool.fromToolSpec(spec -> spec.name(tool.name())
                .description(tool.description().isBlank() ? null : tool.description())
                .inputSchema(ToolInputSchema.fromJson(SdkDocuments.of(PlainSchema.adaptArguments(tool.schema())))));
    }
}
