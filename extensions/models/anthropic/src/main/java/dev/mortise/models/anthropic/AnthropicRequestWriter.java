package dev.mortise.models.anthropic;

import com.anthropic.models.messages.CacheControlEphemeral;
import com.anthropic.models.messages.JsonOutputFormat;
import com.anthropic.models.messages.MessageCreateParams;
import com.anthropic.models.messages.OutputConfig;
import com.anthropic.models.messages.ThinkingConfigAdaptive;
import com.anthropic.models.messages.ThinkingConfigDisabled;
import com.anthropic.models.messages.ThinkingConfigEnabled;
import com.anthropic.models.messages.ThinkingConfigParam;
import com.anthropic.models.messages.Tool;
import com.anthropic.models.messages.ToolChoiceAny;
import com.anthropic.models.messages.ToolChoiceNone;
import com.anthropic.models.messages.ToolChoiceTool;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ToolChoice;
import dev.mortise.models.common.config.GenerationSettings;
import dev.mortise.models.common.schema.PlainSchema;
import java.util.Optional;

/** Writes all of a request but its history. The API's present version takes no temperature. */
final class AnthropicRequestWriter {
    /** The API has no default. Thinking counts against it. */
    private static final int OUTPUT_TOKENS = 16_384;

    private AnthropicRequestWriter() {}

    static MessageCreateParams write(
            ModelRequest request, AnthropicHistoryWriter history, String model, GenerationSettings generation) {
        MessageCreateParams.Builder params = MessageCreateParams.builder()
                .model(model)
                .maxTokens(generation
                        .maxOutputTokens()
                        .orElse(OUTPUT_TOKENS + generation.reasoningTokens().orElse(0)))
                .messages(history.messages());
        if (!request.instructions().isEmpty()) {
            params.system(String.join("\n\n", request.instructions()));
        }
        if (!request.options().stopSequences().isEmpty()) {
            params.stopSequences(request.options().stopSequences());
        }
        if (generation.promptCache()) {
            params.cacheControl(CacheControlEphemeral.builder().build());
        }
        thinking(generation).ifPresent(params::thinking);
        output(request, generation).ifPresent(params::outputConfig);
        request.tools()
                .forEach(tool -> params.addTool(Tool.builder()
                        .name(tool.name())
                        .description(tool.description())
                        .inputSchema(
                                AnthropicJson.read(PlainSchema.adaptArguments(tool.schema()), Tool.InputSchema.class))
                        .build()));
        if (!request.tools().isEmpty()) {
            choose(request.toolChoice(), params);
        }
        return params.build();
    }

    private static Optional<ThinkingConfigParam> thinking(GenerationSettings generation) {
        if (generation.disablesReasoning()) {
            return Optional.of(ThinkingConfigParam.ofDisabled(
                    ThinkingConfigDisabled.builder().build()));
        }
        return generation
                .reasoningTokens()
                .map(tokens -> ThinkingConfigParam.ofEnabled(
                        ThinkingConfigEnabled.builder().budgetTokens(tokens).build()))
                .or(() -> generation
                        .reasoningEffort()
                        .map(effort -> ThinkingConfigParam.ofAdaptive(
                                ThinkingConfigAdaptive.builder().build())));
    }

    private static Optional<OutputConfig> output(ModelRequest request, GenerationSettings generation) {
        Optional<String> effort = generation.reasoningEffort().filter(given -> !given.equals("none"));
        OutputConfig.Builder output = OutputConfig.builder();
        effort.map(OutputConfig.Effort::of).ifPresent(output::effort);
        request.outputSchema()
                .ifPresent(schema -> output.format(JsonOutputFormat.builder()
                        .schema(AnthropicJson.read(schema, JsonOutputFormat.Schema.class))
                        .build()));
        return effort.isEmpty() && request.outputSchema().isEmpty() ? Optional.empty() : Optional.of(output.build());
    }

    private static void choose(ToolChoice choice, MessageCreateParams.Builder params) {
        if (choice.equals(ToolChoice.NONE)) {
            params.toolChoice(ToolChoiceNone.builder().build());
        } else if (choice.equals(ToolChoice.REQUIRED)) {
            params.toolChoice(ToolChoiceAny.builder().build());
        }
        choice.tool()
                .ifPresent(name ->
                        params.toolChoice(ToolChoiceTool.builder().name(name).build()));
    }
}
