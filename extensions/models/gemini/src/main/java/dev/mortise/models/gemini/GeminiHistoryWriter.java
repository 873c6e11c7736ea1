package dev.mortise.models.gemini;

import com.google.genai.types.Content;
import com.google.genai.types.FunctionCall;
import com.google.genai.types.FunctionResponse;
import com.google.genai.types.Part;
import dev.mortise.api.Message;
import dev.mortise.api.Part.Media;
import dev.mortise.api.Part.Opaque;
import dev.mortise.api.Part.Result;
import dev.mortise.api.Part.Text;
import dev.mortise.api.ToolCall;
import dev.mortise.models.common.message.Attachment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Writes a history as contents. All results of one reply travel in one.
 *
 * @param mayFetch whether the service may be told to fetch a URL
 */
record GeminiHistoryWriter(Predicate<String> mayFetch) {
    List<Content> of(List<Message> messages) {
        return messages.stream()
                .map(message -> message.role() == Message.Role.ASSISTANT
                        ? Content.builder().role("model").parts(said(message)).build()
                        : Content.builder().role("user").parts(told(message)).build())
                .toList();
    }

    private static List<Part> said(Message message) {
        List<Part> parts = new ArrayList<>();
        if (!message.text().isBlank()) {
            Part.Builder text = Part.builder().text(message.text());
            message.parts(Opaque.class).stream()
                    .map(kept -> ThoughtSignature.read(kept.data()))
                    .filter(signature -> !signature.ofCall())
                    .forEach(signature -> text.thoughtSignature(signature.bytes()));
            parts.add(text.build());
        }
        // The first call of each step must bear a signature.
        Optional<byte[]> next = Optional.of(ThoughtSignature.NONE);
        for (var part : message.parts()) {
            if (part instanceof Opaque kept
                    && ThoughtSignature.read(kept.data()).ofCall()) {
                next = Optional.of(ThoughtSignature.read(kept.data()).bytes());
            } else if (part instanceof ToolCall call) {
                Part.Builder written = Part.builder()
                        .functionCall(FunctionCall.fromJson("{\"args\":" + call.arguments() + "}").toBuilder()
                                .id(call.id())
                                .name(call.name()));
                parts.add(next.map(written::thoughtSignature).orElse(written).build());
                next = Optional.empty();
            }
        }
        return parts;
    }

    private List<Part> told(Message message) {
        List<Part> parts = new ArrayList<>();
        for (var part : message.parts()) {
            if (part instanceof Text text) {
                parts.add(Part.fromText(text.text()));
            } else if (part instanceof Media media) {
                parts.add(attach(new Attachment(media)));
            } else if (part instanceof Result result) {
                parts.add(Part.builder()
                        .functionResponse(FunctionResponse.builder()
                                .id(result.callId())
                                .name(result.tool())
                                .response(Map.of(
                                        result.result().isError() ? "error" : "output",
                                        result.result().text())))
                        .build());
            }
        }
        return parts;
    }

    private Part attach(Attachment attachment) {
        if (!attachment.type().matches("image/(png|jpeg|webp|heic|heif)|(audio|video|text)/.*|application/pdf")) {
            return Part.fromText(attachment.notice());
        }
        String url = attachment.media().url();
        return attachment
                .bytes()
                .map(bytes -> Part.fromBytes(bytes, attachment.type()))
                .or(() -> attachment.damage().map(Part::fromText))
                .orElseGet(() -> mayFetch.test(url)
                        ? Part.fromUri(url, attachment.type())
                        : Part.fromText(attachment.notice("you cannot fetch its URL")));
    }
}
