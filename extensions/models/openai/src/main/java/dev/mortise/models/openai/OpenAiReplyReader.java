package dev.mortise.models.openai;

import com.openai.core.JsonField;
import com.openai.models.responses.Response;
import com.openai.models.responses.ResponseCompletedEvent;
import com.openai.models.responses.ResponseFailedEvent;
import com.openai.models.responses.ResponseIncompleteEvent;
import com.openai.models.responses.ResponseOutputItem;
import com.openai.models.responses.ResponseOutputMessage;
import com.openai.models.responses.ResponseStatus;
import com.openai.models.responses.ResponseStreamEvent;
import com.openai.models.responses.ResponseUsage;
import dev.mortise.api.Usage;
import dev.mortise.models.common.error.ModelFailures;
import dev.mortise.models.common.http.ModelExchange;
import dev.mortise.models.common.json.LenientJson;
import dev.mortise.models.common.sdk.ReplyBuilder;
import jakarta.json.JsonString;
import java.util.Iterator;

/** Reads a response, or the events of one. Optional fields are read as raw values, since gateways leave some out. */
final class OpenAiReplyReader {
    private final ReplyBuilder reply;
    private final ModelExchange exchange;
    private final ModelFailures failures;
    private boolean sawItem;
    private boolean sawMessage;
    private boolean inMessage;
    private boolean sawDelta;

    OpenAiReplyReader(ReplyBuilder reply, ModelExchange exchange, ModelFailures failures) {
        this.reply = reply;
        this.exchange = exchange;
        this.failures = failures;
    }

    void readStream(Iterator<ResponseStreamEvent> events) {
        while (!reply.isFinished() && events.hasNext()) {
            ResponseStreamEvent event = events.next();
            if (event.isError()) {
                throw exchange.reported(OpenAiJson.write(event));
            }
            event.outputItemAdded().flatMap(added -> added.item().message()).ifPresent(this::begin);
            event.outputTextDelta().ifPresent(delta -> {
                sawDelta = true;
                reply.addText(delta.delta());
            });
            event.outputItemDone().ifPresent(done -> add(done.item()));
            event.completed()
                    .map(ResponseCompletedEvent::response)
                    .or(() -> event.incomplete().map(ResponseIncompleteEvent::response))
                    .or(() -> event.failed().map(ResponseFailedEvent::response))
                    .ifPresent(this::readWhole);
            exchange.eventRead(false);
        }
        exchange.awaitEnd();
    }

    void readWhole(Response response) {
        response.usage().map(OpenAiReplyReader::usage).ifPresent(reply::setUsage);
        response.error().ifPresent(error -> {
            throw exchange.reported(OpenAiJson.write(error));
        });
        String status = response.status().orElse(ResponseStatus.COMPLETED).toString();
        String reason = response.incompleteDetails()
                .flatMap(Response.IncompleteDetails::reason)
                .map(Object::toString)
                .orElse(status);
        if (reason.equals("content_filter")) {
            throw failures.ofRefusal(reason);
        }
        boolean outOfTokens = reason.equals("max_output_tokens");
        if (!outOfTokens && !status.equals("completed")) {
            throw failures.ofBrokenOff(reason);
        }
        if (!sawItem) {
            response.output().forEach(this::add);
        }
        reply.identify(
                text(response._id()),
                LenientJson.parse(OpenAiJson.write(response._model()))
                        .map(model -> model instanceof JsonString name ? name.getString() : "")
                        .orElse(""));
        reply.finish(outOfTokens);
    }

    private void add(ResponseOutputItem item) {
        sawItem = true;
        // Without its encrypted content, an item would name something that OpenAI has not stored.
        item.reasoning()
                .filter(thought -> thought.encryptedContent().isPresent())
                .ifPresent(thought -> reply.addReasoning(OpenAiJson.write(thought)));
        item.message().ifPresent(this::end);
        item.functionCall()
                .ifPresent(call -> reply.addCall(text(call._callId()), text(call._name()), text(call._arguments())));
    }

    private void begin(ResponseOutputMessage message) {
        message.phase().ifPresent(phase -> reply.addReasoning(OpenAiHistoryWriter.PHASE + phase));
        reply.addText(sawMessage ? "\n\n" : "");
        sawMessage = true;
        inMessage = true;
    }

    private void end(ResponseOutputMessage message) {
        if (!inMessage && !sawDelta) {
            begin(message);
        }
        for (ResponseOutputMessage.Content content : message.content()) {
            if (content.isRefusal()) {
                throw failures.ofRefusal(content.asRefusal().refusal());
            }
            content.outputText().filter(whole -> !sawDelta).ifPresent(whole -> reply.addText(whole.text()));
        }
        inMessage = false;
        sawDelta = false;
    }

    private static Usage usage(ResponseUsage usage) {
        return Usage.of(
                        count(usage._inputTokens()),
                        count(usage._outputTokens()),
                        usage._inputTokensDetails()
                                .asKnown()
                                .map(details -> count(details._cachedTokens()))
                                .orElse(0L),
                        usage._outputTokensDetails()
                                .asKnown()
                                .map(details -> count(details._reasoningTokens()))
                                .orElse(0L))
                .withCacheWriteTokens(usage._inputTokensDetails()
                        .asKnown()
                        .map(details -> count(details._cacheWriteTokens()))
                        .orElse(0L));
    }

    private static long count(JsonField<Long> field) {
        return field.asKnown().orElse(0L);
    }

    private static String text(JsonField<String> field) {
        return field.asString()
                .orElseGet(() -> field.asObject().map(OpenAiJson::write).orElse(""));
    }
}
