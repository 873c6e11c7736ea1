package dev.mortise.models.common.sdk;

import dev.mortise.api.Message;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Part;
import dev.mortise.api.ToolCall;
import dev.mortise.api.Usage;
import dev.mortise.models.common.error.ModelFailures;
import dev.mortise.models.common.http.ModelServer;
import dev.mortise.models.common.http.ReplySizeLimit;
import dev.mortise.models.common.http.RequestAttempt;
import dev.mortise.models.common.json.ToolArgumentParser;
import java.util.ArrayList;
import java.util.List;

/** Gathers a reply piece by piece, and passes its text on as it comes. */
public final class ReplyBuilder {
    private final ModelServer server;
    private final ReplySizeLimit limit;
    private final RequestAttempt attempt;
    private final List<Part> parts = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private String lastArguments = "";
    private String id = "";
    private String model = "";
    private boolean finished;
    private boolean outOfTokens;

    ReplyBuilder(ModelServer server, RequestAttempt attempt) {
        this.server = server;
        this.attempt = attempt;
        limit = server.newLimit();
    }

    public void addText(String piece) {
        if (!piece.isEmpty()) {
            text.append(limit.admit(piece));
            attempt.show(piece);
        }
    }

    /** Adds data that this model alone is to get back. */
    public void addReasoning(String data) {
        add(Part.opaque(server.reasoningOwner(), limit.admit(data)));
    }

    public void addCall(String callId, String tool, String arguments) {
        limit.admit("call " + callId + tool + arguments);
        lastArguments = arguments;
        add(ToolArgumentParser.toCall(tool, arguments).withId(callId));
    }

    public void setUsage(Usage usage) {
        attempt.setUsage(usage);
    }

    public void identify(String replyId, String answeringModel) {
        id = replyId;
        model = answeringModel;
    }

    /** Notes that the model has said why it stopped. Without that, a reply is cut off. */
    public void finish(boolean ranOutOfTokens) {
        finished = true;
        outOfTokens = ranOutOfTokens;
    }

    /** Notes that the model stopped because its context was full. */
    public void finishWithFullContext() {
        if (text.toString().isBlank() && parts.stream().allMatch(Part.Opaque.class::isInstance)) {
            throw server.failures().ofFullContext();
        }
        finish(true);
    }

    public boolean isFinished() {
        return finished;
    }

    ModelResponse toResponse() {
        ModelFailures failures = server.failures();
        if (!finished) {
            throw failures.ofCutOff("stopped before its end");
        }
        endText();
        if (outOfTokens && !parts.isEmpty() && parts.get(parts.size() - 1) instanceof ToolCall last) {
            // Services close the brackets of arguments that were cut off, so these may only look whole.
            parts.set(
                    parts.size() - 1,
                    ToolCall.malformed(last.name(), lastArguments).withId(last.id()));
        }
        Message message = Message.of(Message.Role.ASSISTANT, parts);
        if (message.text().isBlank() && message.toolCalls().isEmpty()) {
            throw outOfTokens ? failures.ofNoRoomToAnswer() : failures.ofEmptyTurn();
        }
        ModelResponse.Builder response =
                ModelResponse.builder(message).usage(attempt.usage()).id(id).model(model);
        return (outOfTokens ? response.finishReason(ModelResponse.LENGTH) : response).build();
    }

    private void add(Part part) {
        endText();
        parts.add(part);
    }

    private void endText() {
        if (!text.isEmpty()) {
            parts.add(Part.text(text.toString()));
            text.setLength(0);
        }
    }
}
