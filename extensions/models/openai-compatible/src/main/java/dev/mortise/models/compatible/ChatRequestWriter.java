package dev.mortise.models.compatible;

import static dev.mortise.models.common.json.LenientJson.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.api.ModelOptions;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.Settings;
import dev.mortise.api.ToolChoice;
import dev.mortise.api.ToolSpec;
import dev.mortise.models.common.config.ExtraRequestFields;
import dev.mortise.models.common.config.GenerationSettings;
import dev.mortise.models.common.http.ModelServer;
import dev.mortise.models.common.schema.PlainSchema;
import dev.mortise.models.common.schema.StructuredAnswer;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;
import jakarta.json.JsonWriter;
import jakarta.json.JsonWriterFactory;
import java.io.StringWriter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/** Writes requests for one configured model. An agent's options come first, then the configuration's. */
final class ChatRequestWriter {
    private static final Set<String> RESERVED_FIELDS = Set.of("model", "messages", "tools", "stream", "n");
    private static final JsonWriterFactory WRITERS = JSON.createWriterFactory(Map.of());
    private static final JsonObject WITH_USAGE =
            JSON.createObjectBuilder().add("include_usage", true).build();

    private final String name;
    private final String reasoningOwner;
    private final String tokensField;
    /** A tool is offered in every round, and adapting its schema costs more than writing it. */
    private final Map<ToolSpec, JsonObject> declarations = Collections.synchronizedMap(new WeakHashMap<>());

    private final Map<String, JsonValue> configured = new LinkedHashMap<>();
    private final List<String> leftOut;

    ChatRequestWriter(Settings settings, ModelServer server) {
        reasoningOwner = server.reasoningOwner();
        name = server.info().name();
        // OpenAI's newer models refuse the old name, and many other servers ignore the new one.
        boolean openAi = server.endpoint().address().getHost().matches("(?i).*\\.openai\\.(azure\\.)?com");
        tokensField = settings.get("max-output-tokens-field").orElse(openAi ? "max_completion_tokens" : "max_tokens");
        GenerationSettings generation = GenerationSettings.in(settings);
        generation.maxOutputTokens().ifPresent(tokens -> configured.put(tokensField, JSON.createValue(tokens)));
        generation.temperature().ifPresent(value -> configured.put("temperature", JSON.createValue(value)));
        generation.topP().ifPresent(value -> configured.put("top_p", JSON.createValue(value)));
        generation.reasoningEffort().ifPresent(effort -> configured.put("reasoning_effort", JSON.createValue(effort)));
        configured.putAll(ExtraRequestFields.in(settings, RESERVED_FIELDS));
        leftOut = configured.keySet().stream()
                .filter(field -> JsonValue.NULL.equals(configured.get(field)))
                .toList();
    }

    byte[] write(ModelRequest asked, boolean streaming) {
        ModelRequest request =
                leftOut.contains("response_format") && asked.outputSchema().isPresent()
                        ? StructuredAnswer.asInstruction(asked)
                        : asked;
        JsonObjectBuilder body = JSON.createObjectBuilder()
                .add("model", name)
                .add("messages", new ChatHistoryWriter(reasoningOwner).write(request))
                .add("stream", streaming)
                .add("stream_options", WITH_USAGE);
        configured.forEach(body::add);
        if (!streaming) {
            body.remove("stream_options");
        }
        addOptions(body, request.options());
        addTools(body, request);
        request.outputSchema()
                .ifPresent(schema -> body.add(
                        "response_format",
                        JSON.createObjectBuilder()
                                .add("type", "json_schema")
                                .add(
                                        "json_schema",
                                        JSON.createObjectBuilder()
                                                .add("name", "answer")
                                                .add("schema", PlainSchema.adapt(schema)))));
        leftOut.forEach(body::remove);
        var text = new StringWriter();
        try (JsonWriter writer = WRITERS.createWriter(text)) {
            writer.write(body.build());
        }
        return text.toString().getBytes(UTF_8);
    }

    private void addOptions(JsonObjectBuilder body, ModelOptions options) {
        options.temperature().ifPresent(value -> body.add("temperature", value));
        options.topP().ifPresent(value -> body.add("top_p", value));
        options.maxOutputTokens().ifPresent(tokens -> body.add(tokensField, tokens));
        if (!options.stopSequences().isEmpty()) {
            body.add("stop", JSON.createArrayBuilder(options.stopSequences()));
        }
    }

    private void addTools(JsonObjectBuilder body, ModelRequest request) {
        if (request.tools().isEmpty()) {
            body.remove("parallel_tool_calls").remove("tool_choice");
            return;
        }
        JsonArrayBuilder tools = JSON.createArrayBuilder();
        request.tools().forEach(tool -> tools.add(declarations.computeIfAbsent(tool, ChatRequestWriter::declare)));
        body.add("tools", tools);
        ToolChoice choice = request.toolChoice();
        if (choice.tool().isPresent()) {
            body.add(
                    "tool_choice",
                    function(
                            JSON.createObjectBuilder().add("name", choice.tool().get())));
        } else if (!choice.equals(ToolChoice.AUTO)) {
            body.add("tool_choice", choice.mode());
        }
    }

    private static JsonObject declare(ToolSpec tool) {
        return function(JSON.createObjectBuilder()
                        .add("name", tool.name())
                        .add("description", tool.description())
                        .add("parameters", PlainSchema.adaptArguments(tool.schema())))
                .build();
    }

    private static JsonObjectBuilder function(JsonObjectBuilder function) {
        return JSON.createObjectBuilder().add("type", "function").add("function", function);
    }
}
