package dev.mortise.models.anthropic;

import com.anthropic.core.JsonField;
import com.anthropic.models.messages.ContentBlock;
import com.anthropic.models.messages.Message;
import com.anthropic.models.messages.OutputTokensDetails;
import com.anthropic.models.messages.RawContentBlockDelta;
import com.anthropic.models.messages.RawContentBlockDeltaEvent;
import com.anthropic.models.messages.RawContentBlockStartEvent;
import com.anthropic.models.messages.RawMessageStreamEvent;
import com.anthropic.models.messages.RefusalStopDetails;
import com.anthropic.models.messages.StopReason;
import dev.mortise.api.Usage;
import dev.mortise.models.common.error.ModelFailures;
import dev.mortise.models.common.http.ModelExchange;
import dev.mortise.models.common.http.ModelServer;
import dev.mortise.models.common.http.ReplySizeLimit;
import dev.mortise.models.common.sdk.ReplyBuilder;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads a message, or the events of one. The SDK's own accumulator throws on arguments that are cut off. */
final class AnthropicReplyReader {
    private final ReplyBuilder reply;
    private final ModelFailures failures;
    private final ReplySizeLimit openLimit;
    private final HistoryDigest historyDigest;
    private final Map<Long, OpenBlock> open = new TreeMap<>();
    private long fresh;
    private long written;
    private long cached;
    private long output;
    private long thought;

    /** A block whose thinking or arguments, and then its signature, are still arriving. */
    private record OpenBlock(ContentBlock start, StringBuilder content, StringBuilder signature) {
        OpenBlock(ContentBlock start) {
            this(start, new StringBuilder(), new StringBuilder());
        }
    }

    AnthropicReplyReader(ReplyBuilder reply, ModelServer server, HistoryDigest historyDigest) {
        this.reply = reply;
        this.historyDigest = historyDigest;
        failures = server.failures();
        openLimit = server.newLimit();
    }

    void readWhole(Message message) {
        begin(message);
        for (ContentBlock block : message.content()) {
            block.text().ifPresent(text -> reply.addText(text.text()));
            close(new OpenBlock(block));
        }
        end(message.stopReason().orElse(StopReason.END_TURN), message.stopDetails());
    }

    void readStream(Iterator<RawMessageStreamEvent> events, ModelExchange exchange) {
        while (!reply.isFinished() && events.hasNext()) {
            RawMessageStreamEvent event = events.next();
            event.messageStart().ifPresent(start -> begin(start.message()));
            event.contentBlockStart().ifPresent(this::open);
            event.contentBlockDelta().ifPresent(this::extend);
            event.contentBlockStop().map(stop -> open.remove(stop.index())).ifPresent(this::close);
            event.messageDelta().ifPresent(delta -> {
                delta._usage()
                        .asKnown()
                        .ifPresent(usage -> count(
                                usage._inputTokens(),
                                usage._cacheCreationInputTokens(),
                                usage._cacheReadInputTokens(),
                                usage._outputTokens(),
                                usage.outputTokensDetails()));
                delta.delta()
                        .stopReason()
                        .ifPresent(reason -> end(reason, delta.delta().stopDetails()));
            });
            exchange.eventRead(false);
        }
        exchange.awaitEnd();
    }

    private void begin(Message message) {
        reply.identify(
                message._id().asString().orElse(""),
                message._model().asKnown().map(Object::toString).orElse(""));
        message._usage()
                .asKnown()
                .ifPresent(usage -> count(
                        usage._inputTokens(),
                        usage._cacheCreationInputTokens(),
                        usage._cacheReadInputTokens(),
                        usage._outputTokens(),
                        usage.outputTokensDetails()));
    }

    private void open(RawContentBlockStartEvent start) {
        ContentBlock block =
                AnthropicJson.read(openLimit.admit(AnthropicJson.write(start.contentBlock())), ContentBlock.class);
        block.text().ifPresent(text -> reply.addText(text.text()));
        open.put(start.index(), new OpenBlock(block));
    }

    private void extend(RawContentBlockDeltaEvent event) {
        RawContentBlockDelta delta = event.delta();
        delta.text().ifPresent(text -> reply.addText(text.text()));
        OpenBlock block = open.get(event.index());
        if (block != null) {
            delta.inputJson().ifPresent(piece -> block.content().append(openLimit.admit(piece.partialJson())));
            delta.thinking().ifPresent(piece -> block.content().append(openLimit.admit(piece.thinking())));
            delta.signature().ifPresent(piece -> block.signature().append(openLimit.admit(piece.signature())));
        }
    }

    private void close(OpenBlock block) {
        block.start()
                .toolUse()
                .ifPresent(call -> reply.addCall(
                        call._id().asString().orElse(""),
                        call.name(),
                        block.content().isEmpty() && !call._input().isMissing()
                                ? AnthropicJson.write(call._input())
                                : block.content().toString()));
        block.start().redactedThinking().ifPresent(this::keep);
        block.start()
                .thinking()
                .map(start -> start.toBuilder()
                        .thinking(start._thinking().asString().orElse("") + block.content())
                        .signature(start._signature().asString().orElse("") + block.signature())
                        .build())
                .filter(thinking -> !thinking.signature().isEmpty())
                .ifPresent(this::keep);
    }

    private void keep(Object block) {
        reply.addReasoning(historyDigest.bind(AnthropicJson.write(block)));
    }

    private void end(StopReason reason, Optional<RefusalStopDetails> details) {
        if (reason.equals(StopReason.REFUSAL)) {
            throw failures.ofRefusal(
                    details.flatMap(RefusalStopDetails::explanation).orElse(""));
        }
        open.values().forEach(this::close);
        if (reason.equals(StopReason.MODEL_CONTEXT_WINDOW_EXCEEDED)) {
            reply.finishWithFullContext();
        } else {
            reply.finish(reason.equals(StopReason.MAX_TOKENS));
        }
    }

    /** Counts are running totals, of which an event may hold only some. The input leaves out what is cached. */
    private void count(
            JsonField<Long> freshInput,
            JsonField<Long> cacheWrite,
            JsonField<Long> cacheRead,
            JsonField<Long> allOutput,
            Optional<OutputTokensDetails> details) {
        fresh = freshInput.asKnown().orElse(fresh);
        written = cacheWrite.asKnown().orElse(written);
        cached = cacheRead.asKnown().orElse(cached);
        output = allOutput.asKnown().orElse(output);
        thought = details.flatMap(given -> given._thinkingTokens().asKnown()).orElse(thought);
        reply.setUsage(
                Usage.of(fresh + written + cached, output, cached, thought).withCacheWriteTokens(written));
    }
}
