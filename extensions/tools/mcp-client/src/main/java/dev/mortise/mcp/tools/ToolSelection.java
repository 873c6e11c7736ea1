package dev.mortise.mcp.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mortise.api.ToolSpec;
import jakarta.json.Json;
import jakarta.json.JsonValue;
import java.io.StringReader;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Which of a server's tools are offered, under which names and with which flags. */
public record ToolSelection(
        String prefix,
        NameGlobs include,
        NameGlobs exclude,
        NameGlobs approval,
        List<String> approvers,
        NameGlobs idempotent,
        boolean trustHints) {
    private static final int MAX_NAME_LENGTH = 64;
    private static final int DIGEST = 8;

    /** @param original the server's own name for it */
    record OfferedTool(String original, ToolSpec spec, ParamHeaders paramHeaders) {}

    Optional<OfferedTool> offer(JsonNode tool) {
        String original = tool.path("name").asText();
        if (original.isBlank() || !include.match(original) || exclude.match(original)) {
            return Optional.empty();
        }
        String name = safe(prefix + original);
        String description = tool.path("description").asText(tool.path("title").asText(""));
        JsonNode hints = tool.path("annotations");
        boolean hinted = hints.path("readOnlyHint").asBoolean()
                || hints.path("idempotentHint").asBoolean();
        boolean needsApproval = approval.patterns().isEmpty() ? !approvers.isEmpty() : approval.match(original);
        JsonNode schema = tool.path("inputSchema");
        return Optional.of(new OfferedTool(
                original,
                ToolSpec.named(name)
                        .description(name.endsWith(original) ? description : original + ": " + description)
                        .schema(
                                schema.isObject()
                                        ? Json.createReader(new StringReader(schema.toString()))
                                                .readObject()
                                        : JsonValue.EMPTY_JSON_OBJECT)
                        .idempotent(idempotent.match(original) || (trustHints && hinted))
                        .approval(needsApproval)
                        .approvers(needsApproval ? approvers : List.of())
                        .build(),
                ParamHeaders.of(original, schema)));
    }

    /** A name that every provider takes. It depends on no other tool, so it is the same after any change to the list. */
    private static String safe(String name) {
        String plain = name.replaceAll("[^\\w-]", "_").replaceFirst("^(?=[\\d-])", "_");
        if (plain.equals(name) && name.length() <= MAX_NAME_LENGTH) {
            return name;
        }
        return plain.substring(0, Math.min(plain.length(), MAX_NAME_LENGTH - DIGEST - 1)) + "_"
                + UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString().substring(0, DIGEST);
    }
}
