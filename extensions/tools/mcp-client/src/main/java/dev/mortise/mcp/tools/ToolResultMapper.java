package dev.mortise.mcp.tools;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mortise.api.Part;
import dev.mortise.api.ToolResult;
import dev.mortise.mcp.protocol.McpJson;
import dev.mortise.mcp.protocol.SecretRedactor;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Turns what a server sends for a call into what the model and the caller are shown. */
final class ToolResultMapper {
    private final List<String> texts = new ArrayList<>();
    private final List<Part.Media> media = new ArrayList<>();

    private ToolResultMapper() {}

    static ToolResult of(JsonNode result, SecretRedactor secrets) {
        if (result.path("resultType").asText().equals("input_required")) {
            return ToolResult.error("The tool asks its client for input, which this one cannot give.");
        }
        var parts = new ToolResultMapper();
        result.path("content").forEach(parts::add);
        JsonNode structured = result.path("structuredContent");
        // Servers are advised to repeat a structured result as text.
        if (!structured.isMissingNode()
                && !structured.isNull()
                && parts.texts.stream().noneMatch(text -> repeats(text, structured))) {
            parts.texts.add(structured.toString());
        }
        String text = secrets.hide(String.join("\n", parts.texts));
        return (result.path("isError").asBoolean() ? ToolResult.error(text) : ToolResult.ok(text))
                .withMedia(parts.media);
    }

    static String progress(JsonNode notice) {
        String count =
                notice.path("progress").asText() + (notice.hasNonNull("total") ? " of " + notice.get("total") : "");
        return notice.hasNonNull("message") ? notice.get("message").asText() + " (" + count + ")" : count;
    }

    private void add(JsonNode content) {
        JsonNode item = content.has("resource") ? content.get("resource") : content;
        JsonNode data = item.has("blob") ? item.get("blob") : item.path("data");
        if (item.has("text")) {
            texts.add(item.get("text").asText());
        } else if (data.isTextual()) {
            String type = item.path("mimeType").asText("application/octet-stream");
            media.add(Part.media(type, "data:" + type + ";base64," + data.asText())
                    .withName(item.path("uri").asText("")));
        } else {
            texts.add(item.toString());
        }
    }

    private static boolean repeats(String text, JsonNode structured) {
        if (structured.size() == 1 && structured.elements().next().asText().equals(text)) {
            return true;
        }
        try {
            return McpJson.read(text).equals(McpJson.read(structured.toString()));
        } catch (UncheckedIOException notJson) {
            return false;
        }
    }
}
