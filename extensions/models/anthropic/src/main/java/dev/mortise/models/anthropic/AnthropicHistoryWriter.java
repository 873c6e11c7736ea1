package dev.mortise.models.anthropic;

import com.anthropic.models.messages.Base64ImageSource;
import com.anthropic.models.messages.ContentBlockParam;
import com.anthropic.models.messages.DocumentBlockParam;
import com.anthropic.models.messages.ImageBlockParam;
import com.anthropic.models.messages.MessageParam;
import com.anthropic.models.messages.TextBlockParam;
import com.anthropic.models.messages.ToolResultBlockParam;
import com.anthropic.models.messages.ToolUseBlockParam;
import dev.mortise.api.Message;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.Part;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolSpec;
import dev.mortise.models.common.message.Attachment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes the messages of one request. */
final class AnthropicHistoryWriter {
    private final List<MessageParam> messages = new ArrayList<>();
    private HistoryDigest historyDigest;

    AnthropicHistoryWriter(ModelRequest request) {
        historyDigest = HistoryDigest.START.after(request.instructions());
        for (ToolSpec tool : request.tools()) {
            historyDigest = historyDigest.after(List.of(tool.name(), tool.description(), tool.schema()));
        }
        request.messages().forEach(this::add);
    }

    List<MessageParam> messages() {
        return messages;
    }

    /** What the thinking blocks of the reply will be tied to. */
    HistoryDigest historyDigest() {
        return historyDigest;
    }

    private void add(Message message) {
        List<ContentBlockParam> blocks =
                message.parts().stream().flatMap(part -> block(part).stream()).toList();
        MessageParam written = message.role() == Message.Role.ASSISTANT
                ? MessageParam.ofAssistantOfContentBlockParams(blocks)
                : MessageParam.ofUserOfContentBlockParams(blocks);
        messages.add(written);
        historyDigest = historyDigest.after(AnthropicJson.write(written));
    }

    private Optional<ContentBlockParam> block(Part part) {
        if (part instanceof Part.Opaque kept) {
            return historyDigest.unbind(kept.data()).map(block -> AnthropicJson.read(block, ContentBlockParam.class));
        } else if (part instanceof Part.Text text) {
            return Optional.of(text(text.text()));
        } else if (part instanceof Part.Media media) {
            return Optional.of(attach(new Attachment(media)));
        } else if (part instanceof ToolCall call) {
            return Optional.of(ContentBlockParam.ofToolUse(ToolUseBlockParam.builder()
                    .id(call.id())
                    .name(call.name())
                    .input(AnthropicJson.read(call.arguments(), ToolUseBlockParam.Input.class))
                    .build()));
        } else if (part instanceof Part.Result result) {
            return Optional.of(ContentBlockParam.ofToolResult(ToolResultBlockParam.builder()
                    .toolUseId(result.callId())
                    .content(result.result().text())
                    .isError(result.result().isError())
                    .build()));
        }
        return Optional.empty();
    }

    private static ContentBlockParam attach(Attachment attachment) {
        String url = attachment.media().url();
        if (attachment.type().matches("image/(png|jpeg|gif|webp)")) {
            ImageBlockParam.Builder image = ImageBlockParam.builder();
            attachment
                    .base64()
                    .ifPresentOrElse(
                            data -> image.source(Base64ImageSource.builder()
                                    .mediaType(Base64ImageSource.MediaType.of(attachment.type()))
                                    .data(data)
                                    .build()),
                            () -> image.urlSource(url));
            return ContentBlockParam.ofImage(image.build());
        }
        if (attachment.type().equals("application/pdf")) {
            DocumentBlockParam.Builder document = DocumentBlockParam.builder().title(attachment.name());
            attachment.base64().ifPresentOrElse(document::base64Source, () -> document.urlSource(url));
            return ContentBlockParam.ofDocument(document.build());
        }
        return text(attachment.notice());
    }

    private static ContentBlockParam text(String text) {
        return ContentBlockParam.ofText(TextBlockParam.builder().text(text).build());
    }
}
