package dev.mortise.models.bedrock;

import dev.mortise.api.Message.Role;
import dev.mortise.api.Part;
import dev.mortise.api.ToolCall;
import dev.mortise.models.common.message.Attachment;
import dev.mortise.models.common.message.HistoryNormalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlock;
import software.amazon.awssdk.services.bedrockruntime.model.ConversationRole;
import software.amazon.awssdk.services.bedrockruntime.model.Message;
import software.amazon.awssdk.services.bedrockruntime.model.ToolResultContentBlock;

/** Writes the messages of one request. Neighbouring turns of the user's side are joined, as the API demands. */
final class BedrockHistoryWriter {
    private final List<Message> messages = new ArrayList<>();
    private final List<ContentBlock> usersTurn = new ArrayList<>();
    private final BedrockMediaWriter media = new BedrockMediaWriter();

    private BedrockHistoryWriter() {}

    /** @param given a strict history, which begins and ends on the user's side */
    static List<Message> of(List<dev.mortise.api.Message> given, boolean cached) {
        var history = new BedrockHistoryWriter();
        given.forEach(history::add);
        history.endUsersTurn(cached);
        return history.messages;
    }

    private void add(dev.mortise.api.Message message) {
        List<ContentBlock> blocks =
                message.parts().stream().flatMap(part -> block(part).stream()).toList();
        if (message.role() == Role.ASSISTANT) {
            endUsersTurn(false);
            add(ConversationRole.ASSISTANT, blocks);
            return;
        }
        if (blocks.stream().anyMatch(BedrockHistoryWriter::isFile)
                && usersTurn.stream().anyMatch(block -> block.toolResult() != null)) {
            // Models refuse a document or a video in the turn of a result, in words that do not say so.
            endUsersTurn(false);
            add(ConversationRole.ASSISTANT, List.of(ContentBlock.fromText("I have the results.")));
        }
        usersTurn.addAll(blocks);
    }

    /** A file needs a text in its turn, and a cache point cannot directly follow one. */
    private void endUsersTurn(boolean cached) {
        if (isFile(usersTurn.get(usersTurn.size() - 1))) {
            usersTurn.add(ContentBlock.fromText("(end of the attachment)"));
        }
        if (cached) {
            usersTurn.add(ContentBlock.fromCachePoint(BedrockRequestWriter.CACHE_POINT));
        }
        add(ConversationRole.USER, usersTurn);
        usersTurn.clear();
    }

    private void add(ConversationRole role, List<ContentBlock> blocks) {
        messages.add(Message.builder().role(role).content(blocks).build());
    }

    private Optional<ContentBlock> block(Part part) {
        if (part instanceof Part.Opaque kept) {
            return Optional.of(ContentBlock.fromReasoningContent(
                    StoredReasoning.read(kept.data()).toBlock()));
        } else if (part instanceof Part.Text text) {
            return Optional.of(ContentBlock.fromText(text.text()));
        } else if (part instanceof Part.Media file) {
            return Optional.of(media.of(new Attachment(file)));
        } else if (part instanceof ToolCall call) {
            return Optional.of(ContentBlock.fromToolUse(
                    use -> use.toolUseId(call.id()).name(call.name()).input(SdkDocuments.of(call.arguments()))));
        } else if (part instanceof Part.Result result) {
            // Only some models take a result's status, so an error is marked in its text.
            return Optional.of(ContentBlock.fromToolResult(block -> block.toolUseId(result.callId())
                    .content(ToolResultContentBlock.fromText(HistoryNormalizer.textOf(result.result())))));
        }
        return Optional.empty();
    }

    private static boolean isFile(ContentBlock block) {
        return block.document() != null || block.video() != null;
    }
}
