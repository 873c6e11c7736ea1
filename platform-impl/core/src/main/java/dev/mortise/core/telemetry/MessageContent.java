package dev.mortise.core.telemetry;

import dev.mortise.api.Message;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Part;
import dev.mortise.api.ToolCall;
import dev.mortise.core.json.Jsons;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import java.util.List;
import java.util.Locale;

/** Prompts and replies in the JSON form that the conventions give. Media and providers' own data are left out. */
final class MessageContent {
    private MessageContent() {}

    static String ofInstructions(List<String> instructions) {
        return Jsons.array(instructions.stream().map(MessageContent::text)).toString();
    }

    static String ofInput(List<Message> messages) {
        return Jsons.array(messages.stream().map(message -> of(message).build()))
                .toString();
    }

    static String ofOutput(ModelResponse response) {
        return Jsons.array()
                .add(of(response.message()).add("finish_reason", response.finishReason()))
                .build()
                .toString();
    }

    private static JsonObjectBuilder of(Message message) {
        JsonArrayBuilder parts = Jsons.array();
        for (Part part : message.parts()) {
            if (part instanceof Part.Text text) {
                parts.add(text(text.text()));
            } else if (part instanceof ToolCall call) {
                parts.add(Jsons.object()
                        .add("type", "tool_call")
                        .add("id", call.id())
                        .add("name", call.name())
                        .add("arguments", call.arguments()));
            } else if (part instanceof Part.Result result) {
                parts.add(Jsons.object()
                        .add("type", "tool_call_response")
                        .add("id", result.callId())
                        .add("response", result.result().text()));
            }
        }
        return Jsons.object()
                .add("role", message.role().name().toLowerCase(Locale.ROOT))
                .add("parts", parts);
    }

    private static JsonObject text(String content) {
        return Jsons.object().add("type", "text").add("content", content).build();
    }
}
