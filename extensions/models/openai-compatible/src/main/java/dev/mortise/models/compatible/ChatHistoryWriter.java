package dev.mortise.models.compatible;

import static dev.mortise.models.common.json.LenientJson.JSON;
import static dev.mortise.models.common.json.LenientJson.list;
import static dev.mortise.models.common.json.LenientJson.object;
import static dev.mortise.models.common.json.LenientJson.objects;
import static dev.mortise.models.common.json.LenientJson.text;

import dev.mortise.api.Message;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.Part;
import dev.mortise.api.ToolCall;
import dev.mortise.models.common.message.HistoryNormalizer;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;
import java.io.StringReader;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Writes the messages of one request so that a strict server accepts them, whatever an earlier reply held. */
final class ChatHistoryWriter {
    /** The longest call id that every server accepts. */
    static final int ID_LENGTH = 40;

    private final String reasoningOwner;
    private final JsonArrayBuilder messages = JSON.createArrayBuilder();
    private final Map<String, String> shortIds = new HashMap<>();

    ChatHistoryWriter(String reasoningOwner) {
        this.reasoningOwner = reasoningOwner;
    }

    JsonArrayBuilder write(ModelRequest request) {
        if (!request.instructions().isEmpty()) {
            // Many chat templates allow only one system message.
            messages.add(message("system").add("content", String.join("\n\n", request.instructions())));
        }
        for (Message message : request.messages()) {
            switch (message.role()) {
                case USER -> messages.add(message("user").add("content", UserContentWriter.of(message)));
                case ASSISTANT -> addAssistant(message);
                case TOOL -> message.parts(Part.Result.class).forEach(this::addResult);
            }
        }
        return messages;
    }

    private void addAssistant(Message message) {
        List<ToolCall> calls = message.toolCalls();
        JsonObject kept = keptIn(message);
        JsonObject fields = object(kept, ReasoningCollector.FIELDS);
        JsonObjectBuilder written = message("assistant");
        fields.forEach(written::add);
        String text = text(kept, ReasoningCollector.THINKING) + message.text();
        if (fields.containsKey("content")) {
            JsonArrayBuilder parts = JSON.createArrayBuilder(list(fields, "content"));
            written.add("content", text.isBlank() ? parts : parts.add(UserContentWriter.text(text)));
        } else {
            written.add("content", text.isBlank() ? JsonValue.NULL : JSON.createValue(text));
        }
        if (!calls.isEmpty()) {
            written.add("tool_calls", calls(calls, kept));
        }
        messages.add(written);
    }

    private JsonObject keptIn(Message message) {
        return message.parts(Part.Opaque.class).stream()
                .filter(part -> part.provider().equals(reasoningOwner))
                .findFirst()
                .map(part -> JSON.createReader(new StringReader(part.data())).readObject())
                .orElse(JsonValue.EMPTY_JSON_OBJECT);
    }

    private JsonArrayBuilder calls(List<ToolCall> calls, JsonObject kept) {
        Iterator<JsonObject> extras = objects(kept, ReasoningCollector.CALLS).iterator();
        JsonArrayBuilder written = JSON.createArrayBuilder();
        for (ToolCall call : calls) {
            if (kept.isEmpty() && call.id().length() > ID_LENGTH) {
                shortIds.put(call.id(), HistoryNormalizer.stableIdFor(call.id()));
            }
            JsonObjectBuilder entry = JSON.createObjectBuilder()
                    .add("id", shortIds.getOrDefault(call.id(), call.id()))
                    .add("type", "function")
                    .add(
                            "function",
                            JSON.createObjectBuilder()
                                    .add("name", call.name())
                                    .add("arguments", call.arguments().toString()));
            JsonObject extra = extras.hasNext() ? extras.next() : JsonValue.EMPTY_JSON_OBJECT;
            written.add(extra.isEmpty() ? entry : entry.add("extra_content", extra));
        }
        return written;
    }

    private void addResult(Part.Result part) {
        messages.add(message("tool")
                .add("tool_call_id", shortIds.getOrDefault(part.callId(), part.callId()))
                .add("content", HistoryNormalizer.textOf(part.result())));
    }

    private static JsonObjectBuilder message(String role) {
        return JSON.createObjectBuilder().add("role", role);
    }
}
