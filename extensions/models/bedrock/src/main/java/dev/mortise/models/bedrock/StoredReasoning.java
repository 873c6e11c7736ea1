package dev.mortise.models.bedrock;

import static dev.mortise.models.common.json.LenientJson.JSON;

import dev.mortise.models.common.json.LenientJson;
import jakarta.json.JsonObject;
import java.util.Base64;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.bedrockruntime.model.ReasoningContentBlock;

/**
 * A block of reasoning as it is kept. What it lacks is empty.
 *
 * @param redacted in base64
 */
record StoredReasoning(String text, String signature, String redacted) {
    static StoredReasoning read(String kept) {
        JsonObject json = LenientJson.parse(kept).orElseThrow().asJsonObject();
        return new StoredReasoning(json.getString("text"), json.getString("signature"), json.getString("redacted"));
    }

    boolean isEmpty() {
        return text.isBlank() && signature.isEmpty() && redacted.isEmpty();
    }

    String write() {
        return JSON.createObjectBuilder()
                .add("text", text)
                .add("signature", signature)
                .add("redacted", redacted)
                .build()
                .toString();
    }

    ReasoningContentBlock toBlock() {
        return redacted.isEmpty()
                ? ReasoningContentBlock.fromReasoningText(
                        block -> block.text(text).signature(signature.isEmpty() ? null : signature))
                : ReasoningContentBlock.fromRedactedContent(
                        SdkBytes.fromByteArray(Base64.getDecoder().decode(redacted)));
    }
}
