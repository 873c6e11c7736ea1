package dev.mortise.core.json;

import static java.util.Objects.requireNonNull;

import dev.mortise.api.Message;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Part;
import dev.mortise.api.StoredFile;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.Usage;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Messages and their parts as JSON. Callers are served the same form that is stored, less providers' own data. */
public final class MessageJson {
    private MessageJson() {}

    /** The message for callers. */
    public static JsonObject served(Message message) {
        return of(message.withParts(message.parts().stream()
                .filter(part -> !(part instanceof Part.Opaque))
                .toList()));
    }

    public static JsonObject of(Message message) {
        JsonArrayBuilder parts = Jsons.array();
        message.parts().forEach(part -> parts.add(of(part)));
        return Jsons.object()
                .add("id", message.id())
                .add("role", message.role().name().toLowerCase(Locale.ROOT))
                .add("author", message.author())
                .add("parts", parts)
                .build();
    }

    public static Message message(JsonObject json) {
        var role = Message.Role.valueOf(json.getString("role").toUpperCase(Locale.ROOT));
        List<Part> parts = json.getJsonArray("parts").getValuesAs(JsonObject.class).stream()
                .map(MessageJson::part)
                .toList();
        return Message.of(role, parts).withId(json.getString("id")).withAuthor(json.getString("author"));
    }

    public static JsonObject of(Part part) {
        JsonObjectBuilder json = Jsons.object();
        if (part instanceof Part.Text text) {
            json.add("type", "text").add("text", text.text());
        } else if (part instanceof Part.Media media && media.file().isPresent()) {
            StoredFile file = media.file().get();
            json.add("type", "file")
                    .addAll(Jsons.PROVIDER.createObjectBuilder(of(file)))
                    .add("name", media.name());
        } else if (part instanceof Part.Media media) {
            json.add("type", "media")
                    .add("mediaType", media.mediaType())
                    .add("url", media.url())
                    .add("name", media.name());
        } else if (part instanceof ToolCall call) {
            json.add("type", "call")
                    .add("id", call.id())
                    .add("tool", call.name())
                    .add("arguments", call.arguments());
            call.malformedArguments().ifPresent(text -> json.add("malformed", text));
        } else if (part instanceof Part.Result result) {
            json.add("type", "result")
                    .add("callId", result.callId())
                    .add("tool", result.tool())
                    .addAll(fieldsOf(result.result()));
        } else if (part instanceof Part.Opaque opaque) {
            json.add("type", "opaque").add("provider", opaque.provider()).add("data", opaque.data());
        } else {
            throw new IllegalArgumentException(
                    "A message cannot hold a " + part.getClass().getName());
        }
        return json.build();
    }

    static Part part(JsonObject json) {
        return switch (json.getString("type")) {
            case "text" -> Part.text(json.getString("text"));
            case "media", "file" -> media(json);
            case "call" -> call(json);
            case "result" -> Part.result(json.getString("callId"), json.getString("tool"), result(json));
            case "opaque" -> Part.opaque(json.getString("provider"), json.getString("data"));
            default -> throw new IllegalArgumentException("Unknown kind of part: " + json.getString("type"));
        };
    }

    public static JsonObject of(StoredFile file) {
        return Jsons.object()
                .add("id", file.id())
                .add("name", file.name())
                .add("mediaType", file.mediaType())
                .add("size", file.size())
                .build();
    }

    private static Part.Media media(JsonObject json) {
        if (json.containsKey("id")) {
            return Part.file(new StoredFile(
                    json.getString("id"),
                    json.getString("name"),
                    json.getString("mediaType"),
                    json.getJsonNumber("size").longValue()));
        }
        return Part.media(json.getString("mediaType"), json.getString("url")).withName(json.getString("name"));
    }

    public static ToolCall call(JsonObject json) {
        ToolCall call = json.containsKey("malformed")
                ? ToolCall.malformed(json.getString("tool"), json.getString("malformed"))
                : ToolCall.of(json.getString("tool"), json.getJsonObject("arguments"));
        return call.withId(json.getString("id"));
    }

    /** The fields of a result whose value is text or JSON, as all are that a step has passed on. */
    public static JsonObjectBuilder fieldsOf(ToolResult result) {
        JsonObjectBuilder json = Jsons.object()
                .add("result", result.value() instanceof JsonValue value ? value : Jsons.text(result.text()))
                .add("error", result.isError());
        if (!result.media().isEmpty()) {
            json.add("media", Jsons.array(result.media().stream().map(MessageJson::of)));
        }
        return result.endsTurn() ? json.add("endsTurn", true) : json;
    }

    public static ToolResult result(JsonObject json) {
        JsonValue value = requireNonNull(json.get("result"));
        ToolResult result = (json.getBoolean("error") ? ToolResult.error("") : ToolResult.ok(""))
                .withValue(value instanceof JsonString text ? text.getString() : value);
        if (json.containsKey("media")) {
            result = result.withMedia(json.getJsonArray("media").getValuesAs(MessageJson::media));
        }
        return json.containsKey("endsTurn") ? result.endingTurn() : result;
    }

    public static JsonObject of(Usage usage) {
        return Jsons.object()
                .add("inputTokens", usage.inputTokens())
                .add("outputTokens", usage.outputTokens())
                .add("cachedTokens", usage.cachedTokens())
                .add("cacheWriteTokens", usage.cacheWriteTokens())
                .add("reasoningTokens", usage.reasoningTokens())
                .add("modelCalls", usage.modelCalls())
                .add("toolCalls", usage.toolCalls())
                .add("cost", usage.cost().setScale(Math.max(0, usage.cost().scale())))
                .build();
    }

    public static Usage usage(JsonObject json) {
        Function<String, Long> count = name -> json.getJsonNumber(name).longValue();
        return Usage.of(
                        count.apply("inputTokens"),
                        count.apply("outputTokens"),
                        count.apply("cachedTokens"),
                        count.apply("reasoningTokens"))
                .withCacheWriteTokens(json.containsKey("cacheWriteTokens") ? count.apply("cacheWriteTokens") : 0)
                .withCalls(json.getInt("modelCalls"), json.getInt("toolCalls"))
                .withCost(json.getJsonNumber("cost").bigDecimalValue());
    }

    public static JsonObject of(ModelResponse response) {
        return Jsons.object()
                .add("message", of(response.message()))
                .add("finishReason", response.finishReason())
                .add("usage", of(response.usage()))
                .add("id", response.id())
                .add("model", response.model())
                .add("standIn", response.isStandIn())
                .build();
    }

    public static ModelResponse response(JsonObject json) {
        return ModelResponse.builder(message(json.getJsonObject("message")))
                .finishReason(json.getString("finishReason"))
                .usage(usage(json.getJsonObject("usage")))
                .id(json.getString("id"))
                .model(json.getString("model"))
                .standIn(json.getBoolean("standIn"))
                .build();
    }
}
