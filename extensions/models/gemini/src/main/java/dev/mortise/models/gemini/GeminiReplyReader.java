package dev.mortise.models.gemini;

import com.google.genai.JsonSerializable;
import com.google.genai.types.Content;
import com.google.genai.types.GenerateContentResponse;
import com.google.genai.types.GenerateContentResponsePromptFeedback;
import com.google.genai.types.GenerateContentResponseUsageMetadata;
import com.google.genai.types.Part;
import dev.mortise.api.Usage;
import dev.mortise.models.common.error.ModelFailures;
import dev.mortise.models.common.sdk.ReplyBuilder;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/** Reads a response, or one chunk of a stream, which has the same form. */
record GeminiReplyReader(ReplyBuilder reply, ModelFailures failures) {
    private static final Pattern FILTERED =
            Pattern.compile(".*(SAFETY|RECITATION|PROHIBITED_CONTENT)|BLOCKLIST|SPII|LANGUAGE|MODEL_ARMOR");
    private static final Pattern MISTAKEN = Pattern.compile("MALFORMED_.*|UNEXPECTED_TOOL_CALL|TOO_MANY_TOOL_CALLS");

    void read(GenerateContentResponse response) {
        response.modelVersion()
                .ifPresent(model -> reply.identify(response.responseId().orElse(""), model));
        response.usageMetadata()
                .filter(usage -> usage.promptTokenCount().isPresent())
                .map(GeminiReplyReader::usage)
                .ifPresent(reply::setUsage);
        response.promptFeedback()
                .flatMap(GenerateContentResponsePromptFeedback::blockReason)
                .ifPresent(reason -> {
                    throw failures.ofRefusal(reason.toString());
                });
        response.candidates().stream().flatMap(List::stream).limit(1).forEach(candidate -> {
            candidate.content().flatMap(Content::parts).orElse(List.of()).forEach(this::add);
            candidate
                    .finishReason()
                    .map(Object::toString)
                    .ifPresent(reason -> end(reason, candidate.finishMessage().orElse("")));
        });
    }

    private void add(Part part) {
        if (!part.thought().orElse(false)) {
            part.text().ifPresent(reply::addText);
        }
        part.thoughtSignature()
                .ifPresent(bytes -> reply.addReasoning(new ThoughtSignature(
                                part.functionCall().isPresent(),
                                Base64.getEncoder().encodeToString(bytes))
                        .write()));
        part.functionCall()
                .ifPresent(call -> reply.addCall(
                        call.id().orElse(""),
                        call.name().orElse(""),
                        call.args().map(JsonSerializable::toJsonString).orElse("")));
    }

    private void end(String reason, String detail) {
        boolean outOfTokens = reason.equals("MAX_TOKENS") || reason.equals("CONTINUATION");
        if (outOfTokens || reason.equals("STOP")) {
            reply.finish(outOfTokens);
        } else if (FILTERED.matcher(reason).matches()) {
            throw failures.ofRefusal(reason);
        } else if (MISTAKEN.matcher(reason).matches()) {
            throw failures.ofBrokenCall(reason + " " + detail);
        } else if (!reason.equals("FINISH_REASON_UNSPECIFIED")) {
            throw failures.ofBrokenOff(reason);
        }
    }

    /** The count of the output leaves out the thoughts. */
    private static Usage usage(GenerateContentResponseUsageMetadata usage) {
        long thoughts = usage.thoughtsTokenCount().orElse(0);
        return Usage.of(
                (long) usage.promptTokenCount().orElse(0)
                        + usage.toolUsePromptTokenCount().orElse(0),
                usage.candidatesTokenCount().orElse(0) + thoughts,
                usage.cachedContentTokenCount().orElse(0),
                thoughts);
    }
}
