package dev.mortise.models.bedrock;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.Usage;
import dev.mortise.models.common.http.ModelExchange;
import dev.mortise.models.common.http.ModelServer;
import dev.mortise.models.common.http.ReplySizeLimit;
import dev.mortise.models.common.sdk.ReplyBuilder;
import java.io.ByteArrayOutputStream;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlock;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlockDelta;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlockDeltaEvent;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlockStartEvent;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlockStopEvent;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseOutput;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseResponse;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseStreamMetadataEvent;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseStreamResponseHandler;
import software.amazon.awssdk.services.bedrockruntime.model.MessageStopEvent;
import software.amazon.awssdk.services.bedrockruntime.model.ReasoningContentBlock;
import software.amazon.awssdk.services.bedrockruntime.model.ReasoningContentBlockDelta;
import software.amazon.awssdk.services.bedrockruntime.model.ReasoningTextBlock;
import software.amazon.awssdk.services.bedrockruntime.model.TokenUsage;
import software.amazon.awssdk.services.bedrockruntime.model.ToolUseBlock;
import software.amazon.awssdk.services.bedrockruntime.model.ToolUseBlockStart;

/** Reads a response, or the events of one. In the SDK's values, any field may be null. */
final class BedrockReplyReader implements ConverseStreamResponseHandler.Visitor {
    /** What a block costs beside its text, so that a stream of empty blocks meets the limit too. */
    private static final String OVERHEAD = "{\"contentBlockIndex\":0}";

    private final ReplyBuilder reply;
    private final ModelServer server;
    private final ReplySizeLimit openLimit;
    private final Map<Integer, OpenBlock> open = new TreeMap<>();
    private String stopReason = "";

    /** A call or a thought that is still arriving. */
    private static final class OpenBlock {
        final StringBuilder content = new StringBuilder();
        final StringBuilder signature = new StringBuilder();
        final ByteArrayOutputStream redacted = new ByteArrayOutputStream();

        @Nullable
        ToolUseBlockStart call;
    }

    BedrockReplyReader(ReplyBuilder reply, ModelServer server) {
        this.reply = reply;
        this.server = server;
        openLimit = server.newLimit();
    }

    /** A reply holds neither an id nor its model's name. */
    void identify(ModelExchange exchange) {
        reply.identify(exchange.header("x-amzn-RequestId"), server.info().name());
    }

    void readWhole(ConverseResponse response) {
        count(response.usage());
        Optional.ofNullable(response.output())
                .map(ConverseOutput::message)
                .ifPresent(message -> message.content().forEach(this::add));
        stop(response.stopReasonAsString());
        end();
    }

    @Override
    public void visitContentBlockStart(ContentBlockStartEvent event) {
        if (event.start() != null && event.start().toolUse() != null) {
            ToolUseBlockStart call = event.start().toolUse();
            openLimit.admit(call.toolUseId() + call.name());
            block(event.contentBlockIndex()).call = call;
        }
    }

    @Override
    public void visitContentBlockDelta(ContentBlockDeltaEvent event) {
        ContentBlockDelta delta = event.delta();
        reply.addText(text(delta.text()));
        if (delta.toolUse() != null) {
            block(event.contentBlockIndex())
                    .content
                    .append(openLimit.admit(text(delta.toolUse().input())));
        }
        ReasoningContentBlockDelta thought = delta.reasoningContent();
        if (thought != null) {
            OpenBlock block = block(event.contentBlockIndex());
            block.content.append(openLimit.admit(text(thought.text())));
            block.signature.append(openLimit.admit(text(thought.signature())));
            if (!openLimit.admit(base64(thought.redactedContent())).isEmpty()) {
                block.redacted.writeBytes(thought.redactedContent().asByteArray());
            }
        }
    }

    @Override
    public void visitContentBlockStop(ContentBlockStopEvent event) {
        Optional.ofNullable(open.remove(requireNonNullElse(event.contentBlockIndex(), 0)))
                .ifPresent(this::close);
    }

    @Override
    public void visitMessageStop(MessageStopEvent event) {
        open.values().forEach(this::close);
        open.clear();
        stop(event.stopReasonAsString());
    }

    @Override
    public void visitMetadata(ConverseStreamMetadataEvent event) {
        count(event.usage());
    }

    /** Whether only the usage can still come. */
    boolean hasStopped() {
        return !stopReason.isEmpty();
    }

    /** Fails a reply that stopped for a bad reason. That waits for the end, since a stream's usage comes last. */
    void end() {
        if (stopReason.matches("guardrail_intervened|content_filtered|refusal")) {
            throw server.failures().ofRefusal(stopReason);
        } else if (stopReason.startsWith("malformed_")) {
            throw server.failures().ofBrokenCall(stopReason);
        } else if (stopReason.equals("model_context_window_exceeded")) {
            reply.finishWithFullContext();
        } else if (hasStopped() && !reply.isFinished()) {
            throw server.failures().ofBrokenOff(stopReason);
        }
    }

    private void stop(@Nullable String reason) {
        stopReason = text(reason);
        if (stopReason.matches("end_turn|tool_use|stop_sequence|max_tokens")) {
            reply.finish(stopReason.equals("max_tokens"));
        }
    }

    private void add(ContentBlock block) {
        reply.addText(text(block.text()));
        ToolUseBlock call = block.toolUse();
        if (call != null) {
            reply.addCall(
                    text(call.toolUseId()),
                    text(call.name()),
                    call.input() == null
                            ? ""
                            : SdkDocuments.toJson(call.input()).toString());
        }
        ReasoningContentBlock thought = block.reasoningContent();
        if (thought != null) {
            ReasoningTextBlock plain = requireNonNullElse(
                    thought.reasoningText(), ReasoningTextBlock.builder().build());
            keep(new StoredReasoning(text(plain.text()), text(plain.signature()), base64(thought.redactedContent())));
        }
    }

    private OpenBlock block(@Nullable Integer index) {
        return open.computeIfAbsent(requireNonNullElse(index, 0), key -> {
            openLimit.admit(OVERHEAD);
            return new OpenBlock();
        });
    }

    private void close(OpenBlock block) {
        if (block.call != null) {
            reply.addCall(text(block.call.toolUseId()), text(block.call.name()), block.content.toString());
        } else {
            keep(new StoredReasoning(
                    block.content.toString(),
                    block.signature.toString(),
                    Base64.getEncoder().encodeToString(block.redacted.toByteArray())));
        }
    }

    private void keep(StoredReasoning thought) {
        if (!thought.isEmpty()) {
            reply.addReasoning(thought.write());
        }
    }

    /** The count of the input leaves out what was read from the cache or written to it. */
    private void count(@Nullable TokenUsage usage) {
        if (usage != null) {
            long cached = requireNonNullElse(usage.cacheReadInputTokens(), 0);
            long written = requireNonNullElse(usage.cacheWriteInputTokens(), 0);
            long input = requireNonNullElse(usage.inputTokens(), 0) + cached + written;
            reply.setUsage(Usage.of(input, requireNonNullElse(usage.outputTokens(), 0), cached, 0)
                    .withCacheWriteTokens(written));
        }
    }

    private static String text(@Nullable String given) {
        return requireNonNullElse(given, "");
    }

    private static String base64(@Nullable SdkBytes bytes) {
        return bytes == null ? "" : Base64.getEncoder().encodeToString(bytes.asByteArray());
    }
}
