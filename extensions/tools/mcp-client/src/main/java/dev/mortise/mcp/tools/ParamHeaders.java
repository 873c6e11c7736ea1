package dev.mortise.mcp.tools;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mortise.mcp.protocol.McpJson;
import dev.mortise.mcp.session.MessageHeaders;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.modern.McpHttp.Headers;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.ToolParamHeaderAnnotations;
import io.modelcontextprotocol.modern.ToolParamHeaderAnnotations.InvalidAnnotation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The arguments that a tool's schema marks with {@code x-mcp-header}, which a call repeats in headers. */
public record ParamHeaders(ToolParamHeaderAnnotations marks) {
    public static ParamHeaders of(String tool, JsonNode schema) {
        Map<String, Object> keywords =
                schema.isObject() ? McpJson.SDK.convertValue(schema, new TypeRef<Map<String, Object>>() {}) : Map.of();
        return new ParamHeaders(ToolParamHeaderAnnotations.parse(
                McpSchema.Tool.builder(tool, keywords).build()));
    }

    /** The marks that break the protocol's rules. */
    List<String> problems() {
        return marks.invalid().stream().map(InvalidAnnotation::describe).toList();
    }

    public Map<String, String> forCall(JsonNode arguments) {
        Map<String, String> headers = new HashMap<>();
        for (ToolParamHeaderAnnotations.Annotation mark : marks.valid()) {
            JsonNode value = arguments;
            for (String step : mark.path()) {
                value = value.path(step);
            }
            if (value.isValueNode() && !value.isNull()) {
                // A model may write the integer 42 as 42.0.
                boolean whole = value.canConvertToLong() && value.canConvertToExactIntegral();
                headers.put(
                        Headers.MCP_PARAM_PREFIX + mark.name(),
                        MessageHeaders.encode(whole ? Long.toString(value.longValue()) : value.asText()));
            }
        }
        return headers;
    }
}
