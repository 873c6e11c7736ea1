package dev.mortise.models.gemini;

import com.google.genai.JsonSerializable;
import com.google.genai.types.AutomaticFunctionCallingConfig;
import com.google.genai.types.Content;
import com.google.genai.types.FunctionCallingConfig;
import com.google.genai.types.FunctionDeclaration;
import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.Part;
import com.google.genai.types.ThinkingConfig;
import com.google.genai.types.Tool;
import com.google.genai.types.ToolConfig;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ToolChoice;
import dev.mortise.api.ToolSpec;
import dev.mortise.models.common.config.GenerationSettings;
import dev.mortise.models.common.schema.PlainSchema;
import java.util.Locale;
import java.util.Optional;

/** Writes all of a request but its history. */
final class GeminiRequestWriter {
    private GeminiRequestWriter() {}

    static GenerateContentConfig config(ModelRequest request, GenerationSettings generation) {
        // One call is one request: the SDK is neither to run tools nor to ask for more of a reply.
        GenerateContentConfig.Builder config = GenerateContentConfig.builder()
                .automaticFunctionCalling(
                        AutomaticFunctionCallingConfig.builder().disable(true))
                .automaticContinuation(false);
        if (!request.instructions().isEmpty()) {
            config.systemInstruction(Content.fromParts(Part.fromText(String.join("\n\n", request.instructions()))));
        }
        if (!request.options().stopSequences().isEmpty()) {
            config.stopSequences(request.options().stopSequences());
        }
        generation.maxOutputTokens().ifPresent(config::maxOutputTokens);
        generation.temperature().ifPresent(value -> config.temperature(value.floatValue()));
        generation.topP().ifPresent(value -> config.topP(value.floatValue()));
        thinking(generation).ifPresent(config::thinkingConfig);
        request.outputSchema()
                .ifPresent(schema -> config.responseMimeType("application/json")
                        .responseJsonSchema(JsonSerializable.stringToJsonNode(
                                PlainSchema.adapt(schema).toString())));
        if (!request.tools().isEmpty()) {
            config.tools(Tool.builder()
                            .functionDeclarations(request.tools().stream()
                                    .map(GeminiRequestWriter::function)
                                    .toList()))
                    .toolConfig(ToolConfig.builder().functionCallingConfig(choice(request.toolChoice())));
        }
        return config.build();
    }

    /** The API takes a budget or a level, and refuses both together. */
    private static Optional<ThinkingConfig.Builder> thinking(GenerationSettings generation) {
        return generation
                .reasoningTokens()
                .or(() -> generation.reasoningEffort().filter("none"::equals).map(none -> 0))
                .map(tokens -> ThinkingConfig.builder().thinkingBudget(tokens))
                .or(() -> generation
                        .reasoningEffort()
                        .map(level -> ThinkingConfig.builder().thinkingLevel(level.toUpperCase(Locale.ROOT))));
    }

    private static FunctionDeclaration function(ToolSpec tool) {
        return FunctionDeclaration.builder()
                .name(tool.name())
                .description(tool.description())
                .parametersJsonSchema(JsonSerializable.stringToJsonNode(
                        PlainSchema.adaptArguments(tool.schema()).toString()))
                .build();
    }

    private static FunctionCallingConfig.Builder choice(ToolChoice choice) {
        FunctionCallingConfig.Builder config = FunctionCallingConfig.builder()
                .mode(
                        switch (choice.mode()) {
                            case "auto" -> "AUTO";
                            case "none" -> "NONE";
                            default -> "ANY";
                        });
        return choice.tool().map(config::allowedFunctionNames).orElse(config);
    }
}
