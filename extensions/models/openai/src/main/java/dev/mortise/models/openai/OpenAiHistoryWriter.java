package dev.mortise.models.openai;

import com.openai.models.responses.EasyInputMessage;
import com.openai.models.responses.ResponseFunctionToolCall;
import com.openai.models.responses.ResponseInputContent;
import com.openai.models.responses.ResponseInputFile;
import com.openai.models.responses.ResponseInputImage;
import com.openai.models.responses.ResponseInputItem;
import com.openai.models.responses.ResponseInputText;
import com.openai.models.responses.ResponseReasoningItem;
import dev.mortise.api.Message;
import dev.mortise.api.Part;
import dev.mortise.api.ToolCall;
import dev.mortise.models.common.message.Attachment;
import dev.mortise.models.common.message.HistoryNormalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes a history as input items. */
final class OpenAiHistoryWriter {
    /** Begins kept data that is no reasoning item, but the phase of the text after it. */
    static final String PHASE = "phase:";

    private final List<ResponseInputItem> items = new ArrayList<>();
    private final List<ResponseInputItem> reasoning = new ArrayList<>();
    private Optional<EasyInputMessage.Phase> phase = Optional.empty();

    private OpenAiHistoryWriter() {}

    static List<ResponseInputItem> of(List<Message> messages) {
        var written = new OpenAiHistoryWriter();
        messages.forEach(written::add);
        return written.items;
    }

    private void add(Message message) {
        if (message.role() == Message.Role.USER) {
            items.add(ResponseInputItem.ofEasyInputMessage(EasyInputMessage.builder()
                    .role(EasyInputMessage.Role.USER)
                    .contentOfResponseInputMessageContentList(message.parts().stream()
                            .flatMap(OpenAiHistoryWriter::content)
                            .toList())
                    .build()));
        } else {
            message.parts().forEach(this::add);
        }
        // The API refuses reasoning that leads to nothing.
        reasoning.clear();
        phase = Optional.empty();
    }

    private void add(Part part) {
        if (part instanceof Part.Opaque kept && kept.data().startsWith(PHASE)) {
            phase = Optional.of(EasyInputMessage.Phase.of(kept.data().substring(PHASE.length())));
        } else if (part instanceof Part.Opaque kept) {
            reasoning.add(ResponseInputItem.ofReasoning(OpenAiJson.read(kept.data(), ResponseReasoningItem.class)));
        } else if (part instanceof Part.Text text) {
            EasyInputMessage.Builder said = EasyInputMessage.builder()
                    .role(EasyInputMessage.Role.ASSISTANT)
                    .content(text.text());
            phase.ifPresent(said::phase);
            add(ResponseInputItem.ofEasyInputMessage(said.build()));
        } else if (part instanceof ToolCall call) {
            add(ResponseInputItem.ofFunctionCall(ResponseFunctionToolCall.builder()
                    .callId(call.id())
                    .name(call.name())
                    .arguments(call.arguments().toString())
                    .build()));
        } else if (part instanceof Part.Result result) {
            add(ResponseInputItem.ofFunctionCallOutput(ResponseInputItem.FunctionCallOutput.builder()
                    .callId(result.callId())
                    .output(HistoryNormalizer.textOf(result.result()))
                    .build()));
        }
    }

    private void add(ResponseInputItem item) {
        items.addAll(reasoning);
        reasoning.clear();
        items.add(item);
    }

    private static Stream<ResponseInputContent> content(Part part) {
        if (part instanceof Part.Text text) {
            return Stream.of(text(text.text()));
        }
        return part instanceof Part.Media media ? Stream.of(attach(new Attachment(media))) : Stream.empty();
    }

    private static ResponseInputContent attach(Attachment attachment) {
        String url = attachment.media().url();
        if (attachment.type().matches("image/(png|jpeg|gif|webp)")) {
            return ResponseInputContent.ofInputImage(ResponseInputImage.builder()
                    .imageUrl(url)
                    .detail(ResponseInputImage.Detail.AUTO)
                    .build());
        }
        if (attachment.type().matches("(image|audio|video)/.*|application/octet-stream")) {
            return text(attachment.notice());
        }
        ResponseInputFile.Builder file = ResponseInputFile.builder();
        return ResponseInputContent.ofInputFile((attachment.base64().isPresent()
                        ? file.filename(attachment.name()).fileData(url)
                        : file.fileUrl(url))
                .build());
    }

    private static ResponseInputContent text(String text) {
        return ResponseInputContent.ofInputText(
                ResponseInputText.builder().text(text).build());
    }
}
